// Keys by their place on the keyboard, and typed text.

/** The USB usage of each KeyboardEvent.code, from runs of consecutive usages. */
const MANX_KEY_USAGES = (() => {
  /** @type {(prefix: string, ends: Iterable<string | number>) => string} */
  const series = (prefix, ends) => Array.from(ends, (end) => prefix + end).join(" ");
  /** @type {(first: number) => string} */
  const functionKeys = (first) => series("F", Array.from({ length: 12 }, (_, i) => first + i));
  const consumerPage = 0xc0000;
  /** @type {[number, string][]} */
  const runs = [
    [0x04, series("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ")],
    [0x1e, series("Digit", "1234567890")],
    [0x28, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"],
    [0x33, "Semicolon Quote Backquote Comma Period Slash CapsLock"],
    [0x3a, functionKeys(1)],
    [0x46, "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown"],
    [0x4f, "ArrowRight ArrowLeft ArrowDown ArrowUp NumLock"],
    [0x54, series("Numpad", ["Divide", "Multiply", "Subtract", "Add", "Enter", ..."1234567890", "Decimal"])],
    [0x64, "IntlBackslash ContextMenu"],
    [0x68, functionKeys(13)],
    [0x75, "Help"],
    [0x7f, "AudioVolumeMute AudioVolumeUp AudioVolumeDown"],
    [0x85, "NumpadComma"],
    [0x87, "IntlRo KanaMode IntlYen Convert NonConvert"],
    [0x90, "Lang1 Lang2"],
    [0xe0, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"],
    [consumerPage + 0xb5, "MediaTrackNext MediaTrackPrevious MediaStop"],
    [consumerPage + 0xcd, "MediaPlayPause"],
  ];
  return new Map(runs.flatMap(([first, codes]) => codes.split(" ").map((code, i) => [code, first + i])));
})();

/** A phone's keyboard reports Backspace only where there is something to delete, so the text field holds this. */
const MANX_FIELD_FILLER = " ";

/** Longer text goes in several events, each of which then fits the program's buffer. */
const MANX_TEXT_PIECE = /[^\p{Cc}]{1,60}/gu;

const manxKeyboard = {
  /** @type {Map<number, number>} What the user's layout types, by usage. */
  characters: new Map(),
  /** @type {Set<number>} Keys that went down while Command was held. */
  commandKeys: new Set(),
  /** @type {HTMLInputElement | null} An unseen field, which brings up input methods and a phone's keyboard. */
  field: null,
  lastEscapeTime: -Infinity,
  /** What was last pasted into the page, or copied by the program. To read more, a page must ask the player. */
  clipboard: "",
  isPasteKeyDown: false,

  open() {
    manxInput.listen(window, "keydown", (event) => this.press(event));
    manxInput.listen(window, "keyup", (event) => this.release(event));
    manxInput.listen(window, "paste", (event) => this.paste(event));
    this.askForLayout().catch(() => {});
    this.focus();
  },

  /** Only some browsers tell the layout, and not in a frame. The others give it away key by key. */
  async askForLayout() {
    /** @type {Map<string, string>} */
    const layout = await /** @type {any} */ (navigator).keyboard.getLayoutMap();
    layout.forEach((key, code) => this.learn(code, key));
  },

  close() {
    this.stopText();
  },

  focus() {
    (this.field ?? manxCanvas.element).focus({ preventScroll: true });
  },

  /**
   * @param {string} code
   * @param {string} key
   */
  learn(code, key) {
    const usage = MANX_KEY_USAGES.get(code);
    if (!usage || key.length !== 1 || code.startsWith("Numpad")) return;
    const character = key.toLowerCase().charCodeAt(0);
    if (this.characters.get(usage) === character) return;
    this.characters.set(usage, character);
    manxInput.push(MANX_EVENT.layoutChanged, {});
  },

  /**
   * Whether one of the page's own controls has the focus, and needs this key.
   * @param {KeyboardEvent} event
   */
  isForPage({ target, key }) {
    if (!(target instanceof HTMLElement) || target === this.field) return false;
    if (target.isContentEditable || target.matches("input, textarea, select")) return true;
    return target.matches("a, button, summary") && ["Enter", " ", "Tab"].includes(key);
  },

  /**
   * Whether the browser still acts on a key that the game sees: its shortcuts, and a way to leave the canvas.
   * @param {KeyboardEvent} event
   */
  keepsDefault({ code, key, ctrlKey, metaKey, shiftKey }) {
    if (code === "F11") return !manxCanvas.claimsF11;
    if (["F5", "F12"].includes(code)) return true;
    if (manxPointer.isLocked() && !this.field) return false;
    if (ctrlKey || metaKey || (code === "Tab" && shiftKey)) return true;
    return Boolean(this.field) && !/^(Enter|Tab|Backspace|Delete|Arrow.+|Home|End|Page.+)$/.test(key);
  },

  /**
   * A phone's keys have no place, but Enter and Backspace have their names.
   * @param {KeyboardEvent} event
   */
  usageOf({ code, key }) {
    return MANX_KEY_USAGES.get(code || key) ?? 0;
  },

  /** @param {KeyboardEvent} event */
  press(event) {
    const isForInputMethod = event.isComposing || event.key === "Process";
    if (this.isForPage(event) || isForInputMethod) return;
    if (!(event.shiftKey || event.altKey || event.ctrlKey || event.metaKey)) this.learn(event.code, event.key);
    this.isPasteKeyDown = event.ctrlKey || event.metaKey || event.key === "Insert";
    if (!this.keepsDefault(event)) event.preventDefault();
    const code = this.usageOf(event);
    if (event.code === "Escape") this.lastEscapeTime = performance.now();
    else manxPointer.followWithLock();
    if (event.metaKey && event.key !== "Meta") this.commandKeys.add(code);
    manxInput.push(MANX_EVENT.key, { code, down: true, repeat: event.repeat });
  },

  /** @param {KeyboardEvent} event */
  release(event) {
    this.isPasteKeyDown = false;
    manxInput.push(MANX_EVENT.key, { code: this.usageOf(event) });
    if (event.key !== "Meta") return;
    // macOS never reports that these come up.
    for (const code of this.commandKeys) manxInput.push(MANX_EVENT.key, { code });
    this.commandKeys.clear();
  },

  /**
   * The program sees the keys and reads the text itself, as on a desktop, so the unseen field must not type it too.
   * A paste from a menu has no keys, and is typed.
   * @param {ClipboardEvent} event
   */
  paste(event) {
    this.clipboard = event.clipboardData?.getData("text/plain") ?? "";
    if (this.isPasteKeyDown && event.target === this.field) event.preventDefault();
  },

  /** @param {string} text */
  copy(text) {
    this.clipboard = text;
    const warn = (/** @type {unknown} */ cause) => console.warn(`The clipboard cannot be set: ${cause}`);
    if (navigator.clipboard) navigator.clipboard.writeText(text).catch(warn);
    else warn("the page is not served securely");
  },

  /** @param {string} name The code of a key that the browser has kept to itself. */
  tap(name) {
    for (const down of [true, false]) manxInput.push(MANX_EVENT.key, { code: MANX_KEY_USAGES.get(name), down });
  },

  /** @param {string | null} typed */
  commitText(typed) {
    for (const text of (typed ?? "").match(MANX_TEXT_PIECE) ?? []) manxInput.push(MANX_EVENT.text, { text });
    if (this.field) this.field.value = MANX_FIELD_FILLER;
  },

  /** @param {string} text */
  compose(text) {
    manxInput.push(MANX_EVENT.composition, { text, cursor: [...text].length });
  },

  createField() {
    const field = document.createElement("input");
    Object.assign(field, { value: MANX_FIELD_FILLER, autocomplete: "off", autocapitalize: "off", spellcheck: false });
    field.setAttribute("aria-label", "Text for the game");
    // iOS zooms in on a field whose letters are smaller than this.
    field.style.cssText = "position:fixed;width:1px;padding:0;border:0;opacity:0;pointer-events:none;font-size:16px";
    field.addEventListener("compositionupdate", (event) => this.compose(event.data));
    field.addEventListener("compositionend", (event) => {
      this.compose("");
      this.commitText(event.data);
    });
    field.addEventListener("input", (anyEvent) => {
      const event = /** @type {InputEvent} */ (anyEvent);
      if (event.isComposing || /Composition/.test(event.inputType)) return;
      if (event.inputType === "deleteContentBackward") this.tap("Backspace");
      this.commitText(event.data);
    });
    manxCanvas.element.after(field);
    return field;
  },

  /**
   * Starts taking text, or moves the place beside which an input method shows its candidates.
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  startText(x, y, height) {
    const { left, top, scale } = manxCanvas.placement();
    const isNew = !this.field;
    this.field ??= this.createField();
    const place = { left: `${left + x * scale}px`, top: `${top + y * scale}px`, height: `${height * scale}px` };
    Object.assign(this.field.style, place);
    if (isNew) this.focus();
  },

  stopText() {
    const field = this.field;
    if (!field) return;
    this.field = null;
    if (document.activeElement === field) this.focus();
    field.remove();
  },
};
