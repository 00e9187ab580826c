// JavaScript's built-in objects. Whatever is left out is unknown.
// The interpreter calls the names that start with "_", and `primitive` stands for run/primitives.cpp.

class Object {
  static keys(value) { return _keys(value); }
  static values(value) { return _keys(value).map((key) => value[key]); }
  static entries(value) { return _keys(value).map((key) => [key, value[key]]); }
  static assign(target, ...sources) { return sources.reduce(_assign, target); }
  static create(prototype) { return primitive.create(prototype); }
  static preventExtensions(value) { return primitive.restrict(value, 1); }
  static seal(value) { return primitive.restrict(value, 2); }
  static freeze(value) { return primitive.restrict(value, 3); }
  hasOwnProperty(key) { return _keys(this).includes("" + key); }
  toString() { return primitive.unknown_text(); }
  valueOf() { return primitive.unknown("valueOf"); }
}
const _Object = Object.prototype;

class Function {
  call(self, ...values) { return primitive.bind(self, this)(...values); }
  apply(self, values) { return primitive.bind(self, this)(...(values == null ? [] : values)); }
  bind(self, ...first) { return (...others) => primitive.bind(self, this)(...first, ...others); }
}
const _Function = Function.prototype;

class Array {
  constructor(...items) {
    const list = primitive.kind(this) === "list" ? this : [];
    if (items.length !== 1 || !_is_number(items[0])) return primitive.extend(list, items, 0, items.length);
    if (!Number.isInteger(items[0]) || items[0] < 0) primitive.fail("RangeError: this is no length for an array");
    list.length = items[0];
    return list;
  }
  static isArray(value) { return primitive.kind(value) === "list" && primitive.derives(value, _List); }
  static of(...items) { return items; }
  static from(source, change) {
    const list = [];
    const add = (item) => primitive.add(list, change === undefined ? item : change(item, list.length));
    if (primitive.kind(source) !== "object" || primitive.has(source, "_entries")) for (const item of source) add(item);
    else if (source.length === undefined) primitive.unmodelled("Array.from() of this object");
    else for (let at = 0; at < source.length; at++) add(source[at]);
    return list;
  }

  push(...items) { return primitive.extend(this, items, 0, items.length).length; }
  pop() { return this.length > 0 ? primitive.remove(this, this.length - 1) : undefined; }
  shift() { return this.length > 0 ? primitive.remove(this, 0) : undefined; }
  unshift(...items) { return this.splice(0, 0, ...items), this.length; }
  at(index) { return (index = _whole(index)), this[index < 0 ? index + this.length : index]; }
  slice(start, end) { return primitive.extend([], this, _place(start, this.length, 0), _place(end, this.length, this.length)); }
  splice(...given) {
    const start = _place(given[0], this.length, 0);
    const removed = [];
    const count = given.length === 1 ? this.length : _whole(given[1]);
    // A sealed array lets its items be replaced, though none may be removed.
    let at = start;
    for (; at - start < count && at - start < given.length - 2 && at < this.length; at++) {
      primitive.extend(removed, this, at, at + 1);
      this[at] = given[at - start + 2];
    }
    while (removed.length < count && at < this.length) primitive.add(removed, primitive.remove(this, at));
    for (; at - start < given.length - 2; at++) primitive.insert(this, at, given[at - start + 2]);
    return removed;
  }
  concat(...others) {
    const list = this.slice();
    for (const other of others) Array.isArray(other) ? primitive.extend(list, other, 0, other.length) : list.push(other);
    return list;
  }
  fill(item, start, end) {
    for (let at = _place(start, this.length, 0); at < _place(end, this.length, this.length); at++) this[at] = item;
    return this;
  }
  reverse() {
    const items = this.slice();
    for (let at = 0; at < items.length && items.length > 1; at++) primitive.copy_item(this, at, items, items.length - 1 - at);
    return this;
  }
  indexOf(item, from) {
    const found = from === undefined ? primitive.find(this, item) : -2;
    for (let at = _place(from, this.length, 0); found === -2 && at < this.length; at++) {
      if (this[at] === item && primitive.has(this, at)) return at;
    }
    return found === -2 ? -1 : found;
  }
  includes(item, from) {
    if (item === undefined || (primitive.kind(item) === "real" && item !== item)) primitive.unmodelled("includes() of this value");
    return this.indexOf(item, from) >= 0;
  }
  findIndex(test, self) {
    for (let at = 0, end = this.length; at < end; at++) if (_with(self, test)(this[at], at, this)) return at;
    return -1;
  }
  find(test, self) { return this[this.findIndex(test, self)]; }
  some(test, self) {
    for (let at = 0, end = this.length; at < end; at++) {
      if (primitive.has(this, at) && _with(self, test)(this[at], at, this)) return true;
    }
    return false;
  }
  every(test, self) { return !this.some((item, at) => !_with(self, test)(item, at, this)); }
  forEach(action, self) {
    for (let at = 0, end = this.length; at < end; at++) if (primitive.has(this, at)) _with(self, action)(this[at], at, this);
  }
  map(change, self) {
    const list = new Array(this.length);
    for (let at = 0; at < list.length; at++) if (primitive.has(this, at)) list[at] = _with(self, change)(this[at], at, this);
    return list;
  }
  filter(test, self) {
    const list = [];
    this.forEach((item, at) => _with(self, test)(item, at, this) && primitive.add(list, item));
    return list;
  }
  flatMap(change) { return [].concat(...this.map(change)); }
  flat() { return [].concat(...this); }
  reduce(step, ...first) { return _reduce(this, 0, this.length, 1, step, first); }
  reduceRight(step, ...first) { return _reduce(this, this.length - 1, -1, -1, step, first); }
  toSorted(compare) {
    const items = this.slice();
    for (const item of items) if (item === undefined) primitive.unmodelled("sorting undefined");
    const byText = (one, other) => primitive.text(one) < primitive.text(other);
    primitive.timsort()(items, null, compare === undefined ? byText : (one, other) => compare(one, other) < 0, 64);
    return items;
  }
  sort(compare) {
    const items = this.toSorted(compare);
    for (let at = 0; at < items.length; at++) this[at] = items[at];
    return this;
  }
  join(between = ",") {
    let text = "";
    for (let at = 0; at < this.length; at++) text = text + (at > 0 ? between : "") + (primitive.is_unknown(this[at]) ? this[at] : this[at] ?? "");
    return text;
  }
  *keys() { for (let at = 0; at < this.length; at++) yield at; }
  *entries() { for (let at = 0; at < this.length; at++) yield [at, this[at]]; }
  values() { return primitive.cursor(this); }
}
const _List = Array.prototype;
_List._is_list = true;
// All the members that are left out. Any other is undefined.
_List._others = "copyWithin findLast findLastIndex isPrototypeOf lastIndexOf propertyIsEnumerable toLocaleString toReversed toSpliced with";
const _Tuple = _List;
const _Iterator = {};

class String {
  constructor(value = "") { return primitive.text(value); }
  static fromCharCode(code) { return primitive.letter(code); }
  get length() { return primitive.size(this); }
  toString() { return this; }
  charAt(at) { return this[_whole(at)] ?? ""; }
  charCodeAt(at) { return primitive.code(this.charAt(at)); }
  slice(start, end) { return [...this].slice(start, end).join(""); }
  substring(start, end = this.length) { return this.slice(Math.max(Math.min(start, end), 0), Math.max(start, end, 0)); }
  substr(start, count = Infinity) { return this.slice(start).slice(0, Math.max(count, 0)); }
  split(between) {
    if (between === "") return [...this];
    if (primitive.kind(between) !== "text" || between.length !== 1) primitive.unmodelled("split() at this");
    const parts = [""];
    for (const letter of this) letter === between ? parts.push("") : (parts[parts.length - 1] += letter);
    return parts;
  }
}
const _Text = String.prototype;

class Number {
  constructor(value = 0) { return +value; }
  static MAX_SAFE_INTEGER = 9007199254740991;
  static isInteger(value) { return _is_number(value) && value - value === 0 && primitive.floor(value) === value; }
  toString() { return primitive.unknown_text(); }
}
const _Number = Number.prototype;

class Map {
  constructor(pairs) {
    this._keys = [];
    this._values = [];
    for (const pair of pairs ?? []) this.set(pair[0], pair[1]);
  }
  get size() { return this._keys.length; }
  has(key) { return this._keys.includes(key); }
  get(key) { return this._values[this._keys.indexOf(key)]; }
  set(key, value) {
    if (!this.has(key)) this._keys.push(key);
    this._values[this._keys.indexOf(key)] = value;
    return this;
  }
  delete(key) {
    const at = this._keys.indexOf(key);
    if (at >= 0) this._keys.splice(at, 1), this._values.splice(at, 1), (this._version = null);
    return at >= 0;
  }
  keys() { return _walk(this, (at) => this._keys[at]); }
  values() { return _walk(this, (at) => this._values[at]); }
  entries() { return _walk(this, (at) => [this._keys[at], this._values[at]]); }
  _entries() { return this.entries(); }
}

class Set {
  constructor(items) {
    this._keys = [];
    for (const item of items ?? []) this.add(item);
  }
  get size() { return this._keys.length; }
  has(item) { return this._keys.includes(item); }
  add(item) { return this.has(item) || this._keys.push(item), this; }
  delete(item) {
    const at = this._keys.indexOf(item);
    if (at >= 0) this._keys.splice(at, 1), (this._version = null);
    return at >= 0;
  }
  values() { return _walk(this, (at) => this._keys[at]); }
  forEach(action) { for (const item of this) action(item, item, this); }
  _entries() { return this.values(); }
}

function* _walk(table, entry) {
  table._version = true;
  for (let at = 0; at < table._keys.length; at++) {
    yield entry(at);
    if (table._version === null) primitive.unmodelled("deleting from a Set or a Map while a loop goes through it");
  }
}

class _TypedArray {
  constructor(length, bits) {
    if (!_is_number(length)) primitive.unmodelled("a typed array from this value");
    this._bits = bits;
    while (this.length < length) primitive.add(this, 0);
    primitive.make_typed(this);
  }
}
_TypedArray.prototype._is_list = true;
class Uint8Array extends _TypedArray { constructor(length) { super(length, 8); } }
class Uint16Array extends _TypedArray { constructor(length) { super(length, 16); } }
class Uint32Array extends _TypedArray { constructor(length) { super(length, 32); } }

const crypto = {
  getRandomValues(list) {
    for (let at = 0; at < list.length; at++) primitive.set(list, at, primitive.draw_later(0, 0, 2 ** list._bits - 1, ""));
    return list;
  },
  randomBytes(count) { return crypto.getRandomValues(new Uint8Array(count)); },
  randomInt(low, high) { return high === undefined ? crypto.randomInt(0, low) : primitive.draw(0, low, high - 1, "RangeError"); },
};
crypto.webcrypto = crypto;

const Math = {
  random() { return primitive.real(0, 53); },
  seedrandom(seed) { primitive.unmodelled("Math.seedrandom()"); },
  floor(x) { return primitive.floor(x); },
  ceil(x) { return primitive.ceil(x); },
  trunc(x) { return primitive.trunc(x); },
  round(x) { return x >= 0 ? primitive.round_away(x) : primitive.floor(x + 0.5); },
  abs(x) { return x < 0 ? -x : +x; },
  sign(x) { return x < 0 ? -1 : x > 0 ? 1 : +x; },
  pow(base, exponent) { return base ** exponent; },
  min(...values) { return values.reduce((least, x) => (x < least || +x !== +x ? +x : least), Infinity); },
  max(...values) { return values.reduce((most, x) => (x > most || +x !== +x ? +x : most), -Infinity); },
};
const Infinity = 1e999;
const NaN = Infinity - Infinity;

// It reads the number's text, and one below 1e-6 is written as in "7.3e-7".
function parseInt(x, base = 10) {
  if (primitive.is_unknown(x)) return primitive.derived(x);
  if (base !== 10 || x == null || x < 0 || x >= 1e21) primitive.unmodelled("parseInt() of this value");
  if (x >= 1e-6 || x === 0 || !_is_number(x)) return primitive.floor(x);
  for (let scale = 1e7; scale <= 1e22; scale *= 10) {
    for (let digit = 9; digit > 0; digit--) if (x >= digit / scale) return digit;
  }
  primitive.unmodelled("parseInt() of this value");
}

function structuredClone(value) {
  if (primitive.kind(value) === "object") primitive.unmodelled("a deep copy of an object");
  return Array.isArray(value) ? value.map((item) => structuredClone(item)) : value;
}

// Only as a way to copy.
class _Json { constructor(value) { this._value = value; } }
const JSON = {
  stringify(value) { return !primitive.is_unknown(value) && Array.isArray(value) ? new _Json(value.slice()) : primitive.unknown_text(); },
  parse(text) { return !primitive.is_unknown(text) && text instanceof _Json ? structuredClone(text._value) : primitive.unknown("JSON.parse"); },
};

const console = {};
for (const name of "assert count debug dir error group groupCollapsed groupEnd info log table time timeEnd trace warn".split(" ")) console[name] = _ignore;
const window = { crypto, Math, console };
const globalThis = window;
const _modules = { crypto };

function _ignore() {}
function _are_different() { return true; }
function _module() { return { exports: {} }; }
function _with(self, action) { return self === undefined ? action : primitive.bind(self, action); }
function _method(self, action) { return primitive.is_unknown(action) || typeof action !== "function" ? primitive.unmodelled("calling this item") : primitive.bind(self, action); }
function _is_number(value) { return primitive.kind(value) === "integer" || primitive.kind(value) === "real"; }
function _keys(value) { return primitive.keys(value); }
function _as_array(value) { return primitive.is_unknown(value) || Array.isArray(value) ? value : [...value]; }
function _get_item(text, at) { return at >= 0 && at < text.length && Number.isInteger(at) ? primitive.get(text, at) : undefined; }
function _contains(key, value) { return primitive.has(value, key); }
function _is_instance(value, kind) { return primitive.derives(primitive.look(value), kind.prototype); }
function _operate() { primitive.unmodelled("this operator on an object"); }

function _set_item(list, at, item) {
  if (at < list.length) primitive.set(list, at, (item >>> 0) % 2 ** list._bits);
  return item;
}

function _whole(x) {
  x = primitive.trunc(x);
  return x === x ? x : 0;
}

// An index that may count from the end, as slice() takes it.
function _place(at, length, otherwise) {
  if (at === undefined) return otherwise;
  at = _whole(at);
  return at < 0 ? (at + length < 0 ? 0 : at + length) : at > length ? length : at;
}

// `total` is a list of the first value, if there is one.
function _reduce(list, from, end, direction, step, total) {
  if (total.length > 1) total.length = 1;
  for (let at = from; at !== end; at += direction) {
    if (primitive.has(list, at)) total.push(total.length === 0 ? list[at] : step(total.pop(), list[at], at, list));
  }
  return total.length > 0 ? total.pop() : primitive.fail("TypeError: this reduces an empty array without a first value");
}

function _assign(target, source) {
  if (source != null) for (const key of _keys(source)) target[key] = source[key];
  return target;
}

function _extend(list, items) {
  for (const item of items) primitive.add(list, item);
  return list;
}

function* _letters(text) { for (let at = 0; at < text.length; at++) yield text[at]; }

function _iterate(value) {
  const kind = primitive.kind(value);
  if (value == null) primitive.fail("TypeError: this goes through null or undefined");
  return kind === "list" ? primitive.cursor(value) : kind === "text" ? _letters(value) : value._entries();
}

function _type_of(value) {
  if (primitive.is_unknown(value)) return primitive.derived(value);
  const kind = primitive.kind(value);
  if (kind === "card") return _type_of(primitive.look(value));
  if (kind === "undefined" || kind === "boolean" || kind === "function") return kind;
  return _is_number(value) ? "number" : kind === "text" ? "string" : kind === "class" ? "function" : "object";
}

function _import(module, name) {
  if (primitive.is_unknown(module)) return module;
  const exports = primitive.kind(module) === "module" ? module.module.exports : module;
  return name === "*" || (name === "default" && !primitive.has(exports, name)) ? exports : exports[name];
}
