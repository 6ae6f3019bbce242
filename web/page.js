// Downloads a game, starts it, and tells the player when something goes wrong.
"use strict";

(() => {
  const TAR_BLOCK = 512;
  const STATE_FILE = "/state.json";

  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const { name = "game", programSize, content } = document.body.dataset;
  const run = window.manxRun;
  let lastError = "";

  /** A failure with a heading for the player, and its cause. */
  class Problem extends Error {
    /**
     * @param {string} heading
     * @param {string} cause
     */
    constructor(heading, cause) {
      super(cause);
      this.heading = heading;
    }
  }

  /** @param {unknown} error */
  const describe = (error) => (error instanceof Error ? error.message : String(error));

  /**
   * Only the first end counts: whatever follows a failure is its result.
   * @param {number} status
   * @param {string} heading
   * @param {string} detail
   * @param {unknown} [state]
   */
  function end(status, heading, detail, state = null) {
    if (window.manxResult) return;
    window.manxResult = { status, state };
    document.exitPointerLock?.();
    element("message").textContent = heading;
    element("detail").textContent = detail;
    progress.hidden = true;
    element("detail").hidden = !detail;
    element("cover").hidden = element("again").hidden = false;
  }

  /** @param {unknown} error */
  function fail(error) {
    end(1, error instanceof Problem ? error.heading : "The game has stopped because of an error.", describe(error));
  }

  function checkBrowser() {
    const context = document.createElement("canvas").getContext("webgl2");
    if (!context) {
      throw new Problem("This game needs WebGL 2, which is not available.",
        "Try a current Chrome, Edge, Firefox or Safari, with hardware acceleration turned on.");
    }
    context.getExtension("WEBGL_lose_context")?.loseContext();
    if (!window.WebAssembly || !window.DecompressionStream) {
      throw new Problem("This browser is too old for the game.", "Try a current Chrome, Edge, Firefox or Safari.");
    }
    if (location.protocol === "file:") {
      throw new Problem("This game must come from a web server.", "A browser will not load it from a folder on disk.");
    }
  }

  /** @type {Map<string, {received: number, total: number}>} */
  const downloads = new Map();

  function showProgress() {
    const all = [...downloads.values()];
    if (all.some(({ total }) => total === 0)) return;
    progress.max = all.reduce((sum, { total }) => sum + total, 0);
    progress.value = all.reduce((sum, { received, total }) => sum + Math.min(received, total), 0);
  }

  /**
   * @param {string} address
   * @param {number} size Its size, or 0 to ask the host, which gives the compressed size if it compresses the file.
   * @param {GenericTransformStream} [decoder]
   */
  async function download(address, size, decoder = new TransformStream()) {
    const tally = { received: 0, total: size };
    downloads.set(address, tally);
    const counter = new TransformStream({
      transform(chunk, controller) {
        tally.received += chunk.length;
        showProgress();
        controller.enqueue(chunk);
      },
    });
    try {
      // Asking each time whether the file has changed keeps the parts of a game that was updated in step.
      const response = await fetch(address, { cache: "no-cache" });
      if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
      tally.total ||= Number(response.headers.get("Content-Length"));
      return new Uint8Array(await new Response(response.body.pipeThrough(counter).pipeThrough(decoder)).arrayBuffer());
    } catch (error) {
      throw new Problem("The game could not be downloaded.", `${address}: ${describe(error)}`);
    }
  }

  /**
   * The files of a GNU tar archive.
   * @param {Uint8Array} archive
   * @returns {Generator<[string, Uint8Array]>}
   */
  function* readTar(archive) {
    /** @param {Uint8Array} field */
    const text = (field) => new TextDecoder().decode(field).split("\0")[0];
    let longName = "";
    for (let at = 0; archive[at]; ) {
      const header = archive.subarray(at, at + TAR_BLOCK);
      const size = parseInt(text(header.subarray(124, 136)), 8);
      const kind = text(header.subarray(156, 157));
      const data = archive.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size);
      if (kind === "0") yield [longName || text(header.subarray(0, 100)), data];
      longName = kind === "L" ? text(data) : "";
      at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
    }
  }

  /**
   * @param {ManxFileSystem} files
   * @param {string} path
   * @param {string | ArrayLike<number>} data
   */
  function writeFile(files, path, data) {
    files.createPath("/", path.slice(0, path.lastIndexOf("/") + 1), true, true);
    const bytes = typeof data === "string" || data instanceof Uint8Array ? data : Uint8Array.from(data);
    files.writeFile(path, bytes, { canOwn: true });
  }

  /** The run flags, and the file in which they have the game leave its state. */
  function planRun() {
    const args = [...(run?.args ?? [])];
    const named = args.find((argument, index) => args[index - 1] === "--state" || argument.startsWith("--state="));
    if (run && !run.noState && !named) args.unshift("--state", STATE_FILE);
    return { args, stateFile: named?.replace(/^--state=/, "") ?? STATE_FILE };
  }

  /**
   * @param {Uint8Array} program
   * @param {Uint8Array} archive
   */
  function start(program, archive) {
    const { args, stateFile } = planRun();

    /**
     * @param {number} status
     * @param {string} [message]
     */
    const finish = (status, message) => {
      const hasState = game.FS.analyzePath(stateFile).exists;
      const state = hasState ? JSON.parse(game.FS.readFile(stateFile, { encoding: "utf8" })) : null;
      if (status === 0) end(status, "The game has ended.", "", state);
      else end(status, "The game has stopped because of an error.", message || lastError, state);
    };

    const game = /** @type {ManxModule} */ ({
      canvas,
      arguments: args,
      thisProgram: `/${name}`,
      wasmBinary: program,
      preRun: [() => {
        for (const [path, data] of readTar(archive)) writeFile(game.FS, `/content/${name}/${path}`, data);
        for (const [path, data] of Object.entries(run?.files ?? {})) writeFile(game.FS, path, data);
      }],
      printErr(line) {
        lastError = line;
        console.error(line);
      },
      onManxStart(title, description) {
        element("cover").hidden = true;
        element("controls").textContent ||= description;
        if (title) document.title = title;
        canvas.focus({ preventScroll: true });
      },
      onManxEnd: finish,
      onExit: finish,
      onAbort: fail,
    });
    window.manxModule = game;
    return createManxGame(game);
  }

  async function load() {
    checkBrowser();
    if (typeof createManxGame === "undefined") throw new Problem("The game could not be downloaded.", "game.js");
    const [program, archive] = await Promise.all([
      download("game.wasm", Number(programSize)),
      content ? download(content, 0, new DecompressionStream("gzip")) : new Uint8Array(),
    ]);
    if (!WebAssembly.validate(program)) {
      throw new Problem("This browser cannot run the game.",
        "game.wasm is damaged, or the browser lacks WebAssembly SIMD. Try a current Chrome, Edge, Firefox or Safari.");
    }
    element("message").textContent = "Starting";
    await start(program, archive);
  }

  function wireButtons() {
    element("again").onclick = () => location.reload();
    element("full-screen").hidden = !document.fullscreenEnabled;
    element("full-screen").onclick = async () => {
      canvas.focus();
      await element("stage").requestFullscreen().catch(console.warn);
    };
    // Inside a host's frame, nothing else gives the game the keyboard.
    canvas.addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());

    const help = /** @type {HTMLDetailsElement} */ (element("help"));
    const isSmall = matchMedia("(max-width: 700px), (max-height: 500px)");
    isSmall.onchange = () => (help.open = !isSmall.matches);
    help.open = !isSmall.matches;
  }

  // A crash in the game is an exception out of one of its frames. Other scripts' errors are not the game's.
  window.addEventListener("error", (event) => {
    if (event.error instanceof WebAssembly.RuntimeError || /\/game\.(js|wasm)$/.test(event.filename)) {
      fail(event.error ?? event.message);
    }
  });
  wireButtons();
  load().catch(fail);
})();
