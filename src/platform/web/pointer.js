// The mouse, the wheel, pointer lock and fingers.

/** A wheel's notch in each WheelEvent.deltaMode: pixels, lines and pages. */
const MANX_NOTCHES = [100, 3, 1];
const MANX_FINGER_SLOTS = 16;

/** For this many milliseconds after a game has moved the pointer, it counts as holding the pointer there. */
const MANX_WARP_MILLISECONDS = 250;

/** Pointer lock that ends this many milliseconds after Escape was pressed has ended because of that key. */
const MANX_ESCAPE_MILLISECONDS = 500;

/** In the order of MxMouseCursor. */
const MANX_CURSORS = [
  "", "text", "wait", "crosshair", "pointer", "ew-resize", "ns-resize", "nwse-resize", "nesw-resize", "move",
  "not-allowed",
];

const manxPointer = {
  cursor: "",
  isRelative: false,
  isVisible: true,
  /** A page cannot move the pointer, so movement is added to this place instead. */
  warped: { x: 0, y: 0, time: -Infinity },
  hasLock: false,
  isReleasing: false,
  /** A finger needs no lock, and under one it would not be told where it is. */
  usesFinger: false,
  /** @type {Set<number>} Buttons that went down over the canvas. */
  held: new Set(),
  /** @type {(number | undefined)[]} The pointer's id in each slot. */
  fingers: Array(MANX_FINGER_SLOTS).fill(undefined),

  open() {
    const canvas = manxCanvas.element;
    this.usesFinger = matchMedia("(pointer: coarse)").matches;
    manxInput.listen(canvas, "mousedown", (event) => this.press(event));
    manxInput.listen(window, "mouseup", (event) => this.release(event));
    manxInput.listen(window, "mousemove", (event) => {
      if (event.target === canvas || this.held.size > 0) this.move(event);
    });
    manxInput.listen(canvas, "wheel", (event) => this.turnWheel(event));
    manxInput.listen(canvas, "contextmenu", (event) => event.preventDefault());
    manxInput.listen(document, "pointerlockchange", () => this.noteLock());
    manxInput.listen(canvas, "pointerdown", (event) => this.touch(event, MANX_EVENT.fingerDown));
    manxInput.listen(canvas, "pointermove", (event) => this.touch(event, MANX_EVENT.fingerMotion));
    manxInput.listen(canvas, "pointerup", (event) => this.touch(event, MANX_EVENT.fingerUp));
    manxInput.listen(canvas, "pointercancel", (event) => this.touch(event, MANX_EVENT.fingerCancel));
    // This stops the mouse events that a browser makes of a tap, and its magnifier. A phone shows its keyboard
    // only for a field that gets the focus during a gesture.
    manxInput.listen(canvas, "touchstart", (event) => event.cancelable && event.preventDefault());
    manxInput.listen(canvas, "touchend", () => manxKeyboard.focus());
  },

  close() {
    this.warped.time = -Infinity;
    this.setRelative(false);
    this.cursor = "";
    this.setVisible(true);
    this.held.clear();
    this.fingers.fill(undefined);
  },

  isLocked() {
    return document.pointerLockElement === manxCanvas.element;
  },

  isWarped() {
    return performance.now() - this.warped.time < MANX_WARP_MILLISECONDS;
  },

  /** XNA's games look around by hiding the pointer and putting it back in the centre, which needs the lock too. */
  wantsLock() {
    return this.isRelative || (this.isWarped() && !this.isVisible);
  },

  /** A browser grants the lock only soon after a gesture, so every click and key asks again. */
  followWithLock() {
    if (this.isLocked() && (!this.wantsLock() || this.usesFinger)) {
      this.isReleasing = true;
      document.exitPointerLock();
    } else if (!this.isLocked() && this.wantsLock() && !this.usesFinger) {
      const canvas = manxCanvas.element;
      if (manxInput.followsGesture() && canvas.requestPointerLock)
        Promise.resolve(canvas.requestPointerLock()).catch(() => {});
    }
  },

  /** The browser keeps to itself the Escape that frees the pointer, but a game pauses on that key. */
  noteLock() {
    const wasTaken = this.hasLock && !this.isLocked() && !this.isReleasing && document.hasFocus();
    const sawKey = performance.now() - manxKeyboard.lastEscapeTime < MANX_ESCAPE_MILLISECONDS;
    if (wasTaken && !sawKey) manxKeyboard.tap("Escape");
    this.hasLock = this.isLocked();
    this.isReleasing = false;
    if (this.hasLock) this.followWithLock(); // the game may have changed its mind while the browser decided
  },

  /** @param {boolean} on */
  setRelative(on) {
    this.isRelative = on;
    this.followWithLock();
  },

  /** @param {boolean} on */
  setVisible(on) {
    this.isVisible = on;
    manxCanvas.element.style.cursor = on ? this.cursor : "none";
    if (this.isLocked()) this.followWithLock();
  },

  /** @param {number} shape */
  setCursor(shape) {
    this.cursor = MANX_CURSORS[shape];
    if (this.isVisible) manxCanvas.element.style.cursor = this.cursor;
  },

  /**
   * @param {number} x
   * @param {number} y
   */
  warp(x, y) {
    this.warped = { x, y, time: performance.now() };
  },

  /** @param {MouseEvent} event */
  locate({ clientX, clientY }) {
    const { left, top, scale } = manxCanvas.placement();
    return { x: (clientX - left) / scale, y: (clientY - top) / scale };
  },

  /** @param {MouseEvent} event */
  move(event) {
    const [dx, dy] = [event.movementX, event.movementY];
    this.warped.x += dx;
    this.warped.y += dy;
    const { x, y } = this.isWarped() ? this.warped : this.locate(event);
    manxInput.push(MANX_EVENT.mouseMotion, { x, y, dx, dy });
    if (this.isLocked()) this.followWithLock();
  },

  /** @param {MouseEvent} event */
  press(event) {
    event.preventDefault();
    this.usesFinger = false;
    manxKeyboard.focus();
    this.followWithLock();
    this.held.add(event.button);
    if (!this.wantsLock() && !this.isWarped()) manxInput.push(MANX_EVENT.mouseMotion, this.locate(event));
    manxInput.push(MANX_EVENT.mouseButton, { code: event.button, down: true });
  },

  /** @param {MouseEvent} event */
  release(event) {
    if (!this.held.delete(event.button)) return;
    event.preventDefault(); // the side buttons would leave the page
    manxInput.push(MANX_EVENT.mouseButton, { code: event.button });
  },

  /** @param {WheelEvent} event */
  turnWheel(event) {
    if (event.ctrlKey && !this.isLocked()) return; // zooms the page
    event.preventDefault();
    const notch = MANX_NOTCHES[event.deltaMode];
    manxInput.push(MANX_EVENT.wheel, { dx: event.deltaX / notch, dy: -event.deltaY / notch });
  },

  /**
   * A pen counts as a finger.
   * @param {PointerEvent} event
   * @param {number} type
   */
  touch(event, type) {
    if (event.pointerType === "mouse") return;
    const slot = this.fingers.indexOf(type === MANX_EVENT.fingerDown ? undefined : event.pointerId);
    if (slot < 0) return;
    event.preventDefault();
    this.usesFinger = true;
    if (type === MANX_EVENT.fingerDown) this.followWithLock();
    if (type === MANX_EVENT.fingerDown && event.pointerType === "pen")
      manxCanvas.element.setPointerCapture(event.pointerId);
    const isLifted = type === MANX_EVENT.fingerUp || type === MANX_EVENT.fingerCancel;
    this.fingers[slot] = isLifted ? undefined : event.pointerId;
    manxInput.push(type, { slot, ...this.locate(event) });
  },
};
