// The one script that is in the program's own scope. The C files reach the others through `manx`. The others reach
// Emscripten through these functions, since what they return is made later, and only if the program uses it.

/** @type {ManxLinked} */
var manxLinked = {
  files: () => FS,
  gl: () => GL,
  asyncify: () => Asyncify,
  floats: () => HEAPF32,
  putText: (text, address, capacity) => stringToUTF8(text, address, capacity),
};
var manx = createManxRuntime(Module, manxLinked);
