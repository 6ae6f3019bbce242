// The program's life in its page: waiting for frames, pausing while hidden, starting sound, and ending.

const manxPage = {
  /** Seconds, at the display's last frame. */
  frameTime: 0,
  /** The display's frames in one of the game's. */
  refreshes: 1,
  /** Why the game failed, if it has. */
  failure: "",
  isConnected: false,
  awaitsMain: false,
  isClosing: false,
  hasEnded: false,
  wasHidden: false,

  connect() {
    if (this.isConnected || typeof document === "undefined") return;
    this.isConnected = true;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.wasHidden = true;
      this.followWithSound();
    });
    // A browser keeps a page silent until one of these.
    for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"])
      addEventListener(gesture, () => this.followWithSound(), true);
  },

  /** What SDL plays through, while the game has sound open. */
  sound() {
    const context = Module.SDL2?.audioContext;
    return context && context.state !== "closed" ? context : null;
  },

  followWithSound() {
    const sound = this.sound();
    if (sound && document.hidden) sound.suspend();
    else if (sound && sound.state !== "running") sound.resume();
  },

  /** Call it while the program is suspended. From then on, Emscripten drops what main returns or throws. */
  awaitMain() {
    if (this.awaitsMain) return;
    this.awaitsMain = true;
    linked.asyncify().whenDone().then((status) => this.exit(status), (error) => this.crash(error));
  },

  /** Unlike a timer, a message is not slowed down in a hidden tab. */
  async nextTurn() {
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    port1.close();
    this.awaitMain();
  },

  /** @returns {Promise<boolean>} False if the page has been hidden since the last frame. */
  async nextFrame() {
    for (let i = 0; i < this.refreshes; i++) this.frameTime = (await new Promise(requestAnimationFrame)) / 1000;
    this.awaitMain();
    const stayedVisible = !this.wasHidden;
    this.wasHidden = false;
    return stayedVisible;
  },

  /**
   * @param {string} title
   * @param {string} description
   */
  announceStart(title, description) {
    Module.onManxStart?.(title, description);
  },

  /** @param {number} status */
  announceEnd(status) {
    if (!this.hasEnded) Module.onManxEnd?.(status, status ? this.failure : "");
    this.hasEnded = true;
  },

  /** @param {number} status */
  exit(status) {
    try {
      Module._mxi_page_exit(status);
    } catch (error) {
      this.crash(error);
    }
  },

  /** @param {any} error A trap, an abort, or the exception with which exit leaves the program. */
  crash(error) {
    if (error.name === "ExitStatus") return this.announceEnd(error.status);
    console.error(error);
    manxInput.close();
    this.sound()?.close();
    this.failure = `the game crashed: ${error.message ?? error}`;
    this.announceEnd(1);
  },
};

Module.manxClose = () => (manxPage.isClosing = true);

Module.onExit = ((pageOnExit) => (status) => {
  manxPage.announceEnd(status);
  pageOnExit?.(status);
})(Module.onExit);
