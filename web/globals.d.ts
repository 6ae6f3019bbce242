// What a game's page shares with Emscripten's script, and with a script that drives the page.

interface ManxFileSystem {
  createPath(parent: string, path: string, canRead: boolean, canWrite: boolean): void;
  writeFile(path: string, data: string | Uint8Array, options: { canOwn: boolean }): void;
  readFile(path: string, options: { encoding: "utf8" }): string;
  analyzePath(path: string): { exists: boolean };
}

interface ManxModule {
  FS: ManxFileSystem;
  canvas: HTMLCanvasElement;
  arguments: string[];
  thisProgram: string;
  wasmBinary: Uint8Array;
  preRun: (() => void)[];
  printErr(line: string): void;
  onManxStart(title: string, description: string): void;
  onManxEnd(status: number, message: string): void;
  onExit(status: number): void;
  onAbort(cause: unknown): void;
}

declare function createManxGame(module: ManxModule): Promise<ManxModule>;

interface Window {
  manxRun?: { args?: string[]; files?: Record<string, string | ArrayLike<number>>; noState?: boolean };
  manxResult?: { status: number; state: unknown };
  manxModule?: ManxModule;
}
