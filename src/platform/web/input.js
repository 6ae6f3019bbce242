// The queue of device events, from which devices.c takes them.

/** The values of MxiDeviceEventType. */
const MANX_EVENT = {
  focus: 1,
  key: 2,
  layoutChanged: 3,
  mouseMotion: 4,
  mouseButton: 5,
  wheel: 6,
  padAdded: 7,
  padRemoved: 8,
  padButton: 9,
  padAxis: 10,
  fingerDown: 11,
  fingerMotion: 12,
  fingerUp: 13,
  fingerCancel: 14,
  text: 15,
  composition: 16,
  touchScreen: 17,
  dropFile: 18,
};

/** A page is not told where a dropped file is, so the program is given a copy in this folder. */
const MANX_DROP_FOLDER = "/tmp/dropped";

/**
 * The fields of MxiDeviceEvent.
 * @typedef {{slot?: number, code?: number, down?: boolean, repeat?: boolean, x?: number, y?: number, dx?: number,
 *            dy?: number, cursor?: number, text?: string}} ManxEventFields
 */

const manxInput = {
  /** @type {(ManxEventFields & {type: number})[]} */
  queue: [],
  /** @type {AbortController | null} */
  listeners: null,

  open() {
    this.listeners = new AbortController();
    const canvas = manxCanvas.element;
    if (canvas.tabIndex < 0) canvas.tabIndex = 0;
    Object.assign(canvas.style, { outline: "none", touchAction: "none", webkitTouchCallout: "none" });
    this.listen(window, "focus", () => this.push(MANX_EVENT.focus, { down: true }));
    this.listen(window, "blur", () => this.push(MANX_EVENT.focus, { down: false }));
    if (matchMedia("(pointer: coarse)").matches) this.push(MANX_EVENT.touchScreen, { down: true });
    this.listen(canvas, "dragover", (event) => event.preventDefault());
    this.listen(canvas, "drop", (event) => {
      event.preventDefault();
      this.drop([...event.dataTransfer.files]).catch((error) => console.warn(`The drop was left out: ${error}`));
    });
    manxKeyboard.open();
    manxPointer.open();
  },

  close() {
    if (!this.listeners) return;
    this.listeners.abort();
    this.listeners = null;
    manxKeyboard.close();
    manxPointer.close();
    manxPads.close();
    this.queue = [];
  },

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  listen(target, type, listener) {
    const { signal } = /** @type {AbortController} */ (this.listeners);
    target.addEventListener(type, listener, { signal, passive: false });
  },

  /**
   * @param {number} type
   * @param {ManxEventFields} fields
   */
  push(type, fields) {
    this.queue.push({ type, ...fields });
  },

  /**
   * Reports the files only when all are in place, since one may refer to the others.
   * @param {File[]} files
   */
  async drop(files) {
    const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
    linked.files().mkdirTree(MANX_DROP_FOLDER);
    files.forEach((file, i) => {
      const path = `${MANX_DROP_FOLDER}/${file.name}`;
      linked.files().writeFile(path, new Uint8Array(contents[i]));
      this.push(MANX_EVENT.dropFile, { text: path });
    });
  },

  /** Whether the player has lately clicked or pressed a key, which some requests need. True if it is not known. */
  followsGesture() {
    return !navigator.userActivation || navigator.userActivation.isActive;
  },

  /**
   * Moves the oldest event into the program's memory.
   * @param {number} numbersAddress
   * @param {number} textAddress
   * @param {number} textCapacity
   * @returns {boolean} False if there is none.
   */
  take(numbersAddress, textAddress, textCapacity) {
    const event = this.queue.shift();
    if (!event) return false;
    const { type, slot, code, down, repeat, x, y, dx, dy, cursor } = event;
    const numbers = [type, slot, code, down, repeat, x, y, dx, dy, cursor].map((value) => Number(value ?? 0));
    linked.floats().set(numbers, numbersAddress / Float32Array.BYTES_PER_ELEMENT);
    linked.putText(event.text ?? "", textAddress, textCapacity);
    return true;
  },
};
