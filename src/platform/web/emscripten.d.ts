// What glue.js uses of the scope that Emscripten links it into, and hands to the other scripts.

declare const Module: {
  canvas?: HTMLElement;
  SDL2?: { audioContext?: AudioContext };
  onExit?: (status: number) => void;
  manxClose?: () => void;
  _mxi_page_exit(status: number): never;
  onManxStart?: (title: string, description: string) => void;
  onManxEnd?: (status: number, message: string) => void;
};
declare const Asyncify: { whenDone(): Promise<number> };
declare const GL: { createContext(canvas: HTMLCanvasElement, attributes: object): number };
declare const FS: {
  analyzePath(path: string): { object: { isFolder: boolean } | null };
  readdir(path: string): string[];
  lstat(path: string): { mode: number; ino: number; size: number; mtime: Date };
  isFile(mode: number): boolean;
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
  rmdir(path: string): void;
  unlink(path: string): void;
};
interface ManxLinked {
  files(): typeof FS;
  gl(): typeof GL;
  asyncify(): typeof Asyncify;
  floats(): Float32Array;
  putText(text: string, address: number, capacity: number): void;
}
declare function createManxRuntime(module: typeof Module, linked: ManxLinked): object;
declare const linked: ManxLinked;
declare const HEAPF32: Float32Array;
declare function stringToUTF8(text: string, address: number, capacity: number): number;
