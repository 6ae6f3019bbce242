// The canvas as a window. The page's style gives it a box. A game that allows resizing has the size of that box; any
// other keeps its own, and the browser scales the picture to fit.

/** The flags of MxDisplayOrientation. */
const MANX_ORIENTATION = { landscapeLeft: 1, landscapeRight: 2, portrait: 4 };
const MANX_LARGEST_SIDE = 16384;

const manxCanvas = {
  /** @type {HTMLCanvasElement} */
  element: /** @type {any} */ (null),
  /** @type {AbortController | null} Removes the open window's listeners. */
  listeners: null,
  /** Why `open` failed. */
  refusal: "",
  isLost: false,
  wanted: { width: 1, height: 1, followsBox: false, isDense: false },
  box: { width: 0, height: 0 },
  /** Whether the box is this script's, because the page gives none. */
  ownsBox: false,
  /** Whether full screen is waiting for the gesture that a browser asks for. */
  awaitsFullScreen: false,
  /** Whether F11 is the game's switch to full screen, and not the browser's. */
  claimsF11: false,
  /** What to lock a phone's screen to in full screen. */
  orientationLock: "",

  /**
   * @param {boolean} isHeadless
   * @returns {number} The handle of a WebGL 2 context, or 0.
   */
  open(isHeadless) {
    const element = isHeadless
      ? Object.assign(document.createElement("canvas"), { width: 1, height: 1 })
      : (Module.canvas ?? document.getElementById("canvas"));
    if (!(element instanceof HTMLCanvasElement)) return this.refuse('the page has no canvas with the id "canvas"');
    if (!isHeadless && this.listeners) return this.refuse("a page has only one window");
    const handle = linked.gl().createContext(element, {
      majorVersion: 2,
      alpha: false,
      depth: false,
      stencil: false,
      antialias: false,
      powerPreference: "high-performance",
      enableExtensionsByDefault: true,
    });
    if (!handle)
      return this.refuse(
        "WebGL 2 is not available. Turn on hardware acceleration in the browser's settings, or try a newer browser",
      );
    element.addEventListener("webglcontextlost", () => (this.isLost = true));
    if (!isHeadless) this.adopt(element);
    return handle;
  },

  /** @param {string} cause */
  refuse(cause) {
    this.refusal = cause;
    return 0;
  },

  /** @param {HTMLCanvasElement} element */
  adopt(element) {
    this.element = element;
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    element.style.objectFit = "contain";
    element.width = element.height = 1;
    this.ownsBox ||= element.clientWidth === 1;

    const observer = new ResizeObserver(() => this.measure());
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
    document.addEventListener("fullscreenchange", () => this.enterOrLeave(), { signal });
    for (const gesture of ["keydown", "pointerup"])
      addEventListener(gesture, () => this.awaitsFullScreen && this.setFullScreen(true), { signal });
  },

  /** @param {boolean} isHeadless */
  close(isHeadless) {
    if (isHeadless) return;
    this.setFullScreen(false);
    this.listeners?.abort();
    this.listeners = null;
  },

  measure() {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth > 0 && clientHeight > 0) this.box = { width: clientWidth, height: clientHeight };
  },

  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} followsBox
   * @param {boolean} isDense
   */
  setSize(width, height, followsBox, isDense) {
    this.wanted = { width, height, followsBox, isDense };
    if (this.ownsBox) Object.assign(this.element.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.element, { width, height }); // a page may take the box's shape from these
    this.box = { width, height };
    this.measure();
  },

  unitSize() {
    const { width, height } = this.wanted.followsBox ? this.box : this.wanted;
    return [width, height];
  },

  /** Resizing a canvas clears it, so that is left until the game asks for the size, in a frame that it will draw. */
  pixelSize() {
    const units = this.unitSize();
    const shownScale = Math.min(this.box.width / units[0], this.box.height / units[1]);
    const density = this.wanted.isDense ? Math.max(shownScale * devicePixelRatio, 1) : 1;
    const [width, height] = units.map((side) => Math.min(Math.round(side * density), MANX_LARGEST_SIDE));
    if (this.element.width !== width) this.element.width = width;
    if (this.element.height !== height) this.element.height = height;
    return [width, height];
  },

  /** Where the picture is in the viewport, and how many CSS pixels one of its own takes. */
  placement() {
    const { width, height, clientLeft, clientTop, clientWidth, clientHeight } = this.element;
    const outer = this.element.getBoundingClientRect();
    const scale = Math.min(clientWidth / width, clientHeight / height) || 1;
    const left = outer.left + clientLeft + (clientWidth - width * scale) / 2;
    const top = outer.top + clientTop + (clientHeight - height * scale) / 2;
    return { left, top, scale };
  },

  isFullScreen() {
    return this.awaitsFullScreen || Boolean(document.fullscreenElement?.contains(this.element));
  },

  /**
   * @param {boolean} on
   * @returns {boolean} False if this page may never fill the screen.
   */
  setFullScreen(on) {
    this.awaitsFullScreen = false;
    if (Boolean(on) === this.isFullScreen()) return true;
    if (!on) {
      document.exitFullscreen();
      return true;
    }
    if (!document.fullscreenEnabled) return false;
    this.awaitsFullScreen = true;
    // If there has been no gesture lately, the next one tries again.
    if (manxInput.followsGesture()) this.element.requestFullscreen().catch(() => {});
    return true;
  },

  enterOrLeave() {
    this.awaitsFullScreen = false;
    if (!this.isFullScreen()) return;
    manxKeyboard.focus();
    // Only phones can lock their screens; a desktop refuses.
    const orientation = /** @type {any} */ (screen.orientation ?? {});
    if (this.orientationLock && orientation.lock) orientation.lock(this.orientationLock).catch(() => {});
  },

  /** @param {number} flags */
  allowOrientations(flags) {
    const allowsPortrait = Boolean(flags & MANX_ORIENTATION.portrait);
    const allowsLandscape = Boolean(flags & ~MANX_ORIENTATION.portrait);
    this.orientationLock = allowsPortrait === allowsLandscape ? "" : allowsPortrait ? "portrait" : "landscape";
  },

  orientation() {
    const type = screen.orientation?.type;
    if (type === "landscape-primary") return MANX_ORIENTATION.landscapeLeft;
    if (type === "landscape-secondary") return MANX_ORIENTATION.landscapeRight;
    return type ? MANX_ORIENTATION.portrait : 0;
  },
};
