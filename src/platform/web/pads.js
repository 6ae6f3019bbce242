// Game pads. A browser shows a pad only after one of its buttons has been pressed, and has no events for its changes.

/** For each of the buttons that devices.h lists, its index in the Gamepad API's standard layout. */
const MANX_PAD_BUTTONS = [0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15];
const MANX_PAD_TRIGGERS = [6, 7];
const MANX_PAD_SLOTS = 4;

/** A browser limits an effect's length, so one that lasts until further notice is started again and again. */
const MANX_RUMBLE_MILLISECONDS = 2000;

/**
 * @typedef {{index: number, buttons: boolean[], axes: number[], motors: number[], renewal: number}} ManxPad
 */

const manxPads = {
  /** @type {(ManxPad | null)[]} */
  slots: Array(MANX_PAD_SLOTS).fill(null),

  /** @returns {Gamepad[]} None where the page is not allowed to ask. */
  list() {
    try {
      return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
    } catch {
      return [];
    }
  },

  poll() {
    const pads = this.list();
    this.slots.forEach((known, slot) => {
      if (!known || pads.some((pad) => pad.index === known.index)) return;
      this.slots[slot] = null;
      manxInput.push(MANX_EVENT.padRemoved, { slot });
    });
    for (const pad of pads) {
      const knownSlot = this.slots.findIndex((known) => known?.index === pad.index);
      const slot = knownSlot >= 0 ? knownSlot : this.admit(pad);
      if (slot >= 0) this.read(pad, slot);
    }
  },

  /**
   * @param {Gamepad} pad
   * @returns {number} Its slot, or -1 if none is free.
   */
  admit(pad) {
    const slot = this.slots.indexOf(null);
    if (slot < 0) return slot;
    this.slots[slot] = { index: pad.index, buttons: [], axes: [], motors: [0, 0], renewal: Infinity };
    manxInput.push(MANX_EVENT.padAdded, { slot, code: pad.vibrationActuator ? 1 : 0 });
    return slot;
  },

  /**
   * @param {Gamepad} pad
   * @param {number} slot
   */
  read(pad, slot) {
    const known = /** @type {ManxPad} */ (this.slots[slot]);
    /** @type {(index: number) => {pressed: boolean, value: number}} */
    const button = (index) => pad.buttons[index] ?? { pressed: false, value: 0 };
    const buttons = MANX_PAD_BUTTONS.map((index) => button(index).pressed);
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad.axes;
    const triggers = MANX_PAD_TRIGGERS.map((index) => button(index).value);
    const axes = [leftX, 0 - leftY, rightX, 0 - rightY, ...triggers];
    buttons.forEach((down, code) => {
      if (down !== (known.buttons[code] ?? false)) manxInput.push(MANX_EVENT.padButton, { slot, code, down });
    });
    axes.forEach((x, code) => {
      if (x !== (known.axes[code] ?? 0)) manxInput.push(MANX_EVENT.padAxis, { slot, code, x });
    });
    Object.assign(known, { buttons, axes });
    if (performance.now() >= known.renewal) this.runMotors(known);
  },

  /** @param {ManxPad} known */
  runMotors(known) {
    const [strongMagnitude, weakMagnitude] = known.motors;
    const duration = strongMagnitude || weakMagnitude ? MANX_RUMBLE_MILLISECONDS : 0;
    known.renewal = duration ? performance.now() + duration / 2 : Infinity;
    const pad = this.list().find(({ index }) => index === known.index);
    pad?.vibrationActuator?.playEffect("dual-rumble", { duration, strongMagnitude, weakMagnitude }).catch(() => {});
  },

  /**
   * @param {number} slot
   * @param {number} low
   * @param {number} high
   */
  rumble(slot, low, high) {
    const known = this.slots[slot];
    if (!known || (known.motors[0] === low && known.motors[1] === high)) return;
    known.motors = [low, high];
    this.runMotors(known);
  },

  /** @param {number} slot */
  name(slot) {
    return this.list().find(({ index }) => index === this.slots[slot]?.index)?.id ?? "";
  },

  close() {
    this.slots.forEach((_, slot) => this.rumble(slot, 0, 0));
    this.slots.fill(null);
  },
};
