// Loaded before the bin by the build: saves the bundle's code cache at exit, and lets the board draw once and quit.
const { writeFileSync } = require('node:fs');
const { PassThrough } = require('node:stream');
const vm = require('node:vm');

// A cache records V8's flags, and is refused by a process that starts with others.
require('node:v8').setFlagsFromString = () => {};

vm.Script = class extends vm.Script {
  constructor(code, options) {
    super(code, options);
    process.on('exit', () => writeFileSync(options.filename.replace(/\.js$/, '.cache'), this.createCachedData()));
  }
};

if (process.argv.length === 2) {
  const ignore = () => keyboard;
  const keyboard = Object.assign(new PassThrough(), { isTTY: true, setRawMode: ignore, ref: ignore, unref: ignore });
  Object.defineProperty(process, 'stdin', { value: keyboard });
  Object.assign(process.stdout, { isTTY: true, columns: 120, rows: 40 });
  keyboard.once('newListener', () => setTimeout(() => keyboard.write('jkq'), 300));
}
