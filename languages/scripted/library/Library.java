// Java's class library. Whatever is left out is unknown. An interface whose methods are modelled is a class here.
// The interpreter uses the members of `_modules`, and `primitive` stands for run/primitives.cpp.

class _modules {
  static Object _Object = Object, _Tuple = _Array, _List = ArrayList, _Text = String, _Number = Number, _Function = Comparator;

  static boolean _operate(Object one, Object other, String sign) {
    if (sign != "equals()") primitive.unmodelled("this operator on an object");
    return one.equals(other);
  }
  static boolean _are_different(Object cards) {
    for (int at = 0; at < cards.length; at++) if (Arrays._view(cards).indexOf(cards[at]) != at) return false;
    return true;
  }
  static boolean _is_instance(Object value, Object type) {
    if (value == null) return false;
    if (!primitive.derives(primitive.look(value), type)) primitive.unmodelled("an 'instanceof' that is false");
    return true;
  }
  static boolean _matches(Object subject, String name, Object label) {
    if (primitive.derives(primitive.look(subject), Enum)) return subject._name.equals(name);
    return primitive.kind(subject) == "text" ? subject.equals(label) : (long) subject == (long) label;
  }
  static Object _enumerate(Object constant, Object type, String name) {
    if (!primitive.has(type, "_values")) type._values = new ArrayList();
    constant._name = name;
    constant._ordinal = type._values.size();
    type._values.add(constant);
    return constant;
  }
}

class Object {
  boolean equals(Object other) { return this == other; }
  String toString() { return primitive.text(this); }
}

class _Array {
  Object iterator() { return primitive.cursor(this); }
  Object clone() { return primitive.extend(primitive.like(this), this, 0, this.length); }
}

class Enum {
  String _name;
  int _ordinal;
  static Object values() { return this._values.toArray(); }
  int ordinal() { return _ordinal; }
  String name() { return _name; }
}

class Record {
  boolean equals(Object other) { return primitive.unmodelled("comparing records"); }
}

class Number {
  int intValue() { return (int) this; }
  long longValue() { return (long) this; }
  double doubleValue() { return (double) this; }
  boolean booleanValue() { return this; }
  boolean equals(Object other) { return primitive.are_equal(this, other); }
  int compareTo(Object other) { return this < other ? -1 : this > other ? 1 : 0; }
}

class Integer extends Number {
  static final int MAX_VALUE = 0x7fffffff, MIN_VALUE = 0x80000000;
  static Integer valueOf(int value) { return value; }
  static int compare(int one, int other) { return one < other ? -1 : one > other ? 1 : 0; }
  static String toString(int value) { return primitive.text(value); }
}

class Double {
  static int compare(double one, double other) { return one < other ? -1 : one > other ? 1 : 0; }
}

class String {
  boolean _is_list;
  String(char[] letters) {
    for (char letter : letters) {
      if (primitive.kind(letter) != "text") primitive.unmodelled("a String of these letters");
      primitive.add(this, primitive.text(letter));
    }
  }
  static String valueOf(Object value) { return primitive.kind(value) == "list" ? primitive.unknown_text() : primitive.text(value); }
  static String valueOf(char[] letters) { return new StringBuilder().append(letters).toString(); }
  static String format(Object format, Object... values) {
    for (int at = 0; at < values.length; at++) _Printer._show(values[at]);
    return primitive.format(format, values, false);
  }
  static String join(Object... values) { return primitive.unknown_text(); }
  // Only with nothing between them can letters make a deck.
  static String join(String between, List parts) {
    if (primitive.is_unknown(parts) || primitive.is_unknown(between) || !between.equals("")) return primitive.unknown_text();
    String text = "";
    for (Object part : parts) text += part;
    return text;
  }
  String[] split(String between) {
    if (!between.equals("") || this.isEmpty()) return primitive.unknown("split");
    String[] letters = new String[this.length()];
    for (int at = 0; at < letters.length; at++) letters[at] = primitive.text(this.charAt(at));
    return letters;
  }
  int length() { return primitive.size(this); }
  boolean isEmpty() { return this.length() == 0; }
  char charAt(int at) { return primitive.get(this, at); }
  boolean equals(Object other) { return primitive.are_equal(this, other); }
  String substring(int start) { return this.substring(start, this.length()); }
  String substring(int start, int end) {
    if (start < 0 || start > end || end > this.length()) primitive.fail("StringIndexOutOfBoundsException: this part is not in the string");
    String part = "";
    while (start < end) part += this.charAt(start++);
    return part;
  }
  char[] toCharArray() {
    char[] letters = new char[this.length()];
    for (int at = 0; at < letters.length; at++) letters[at] = this.charAt(at);
    return letters;
  }
}

// Its parts are kept as they were appended, and taken apart only when a letter is needed.
class StringBuilder {
  boolean _is_list, _is_split = true;
  StringBuilder() {}
  StringBuilder(int capacity) {}
  StringBuilder(String text) { append(text); }
  StringBuilder append(char letter) { return primitive.add(this, letter); }
  StringBuilder append(char[] letters) { return primitive.extend(this, letters, 0, letters.length); }
  StringBuilder append(long number) { return append((Object) number); }
  StringBuilder append(double number) { return append((Object) number); }
  StringBuilder append(Object value) {
    _is_split = false;
    return primitive.add(this, primitive.text(value));
  }
  StringBuilder _letters() {
    if (!_is_split) {
      char[] letters = toString().toCharArray();
      primitive.clear(this);
      append(letters)._is_split = true;
    }
    return this;
  }
  int length() { return primitive.size(_letters()); }
  char charAt(int at) { return primitive.get(_letters(), at); }
  void setCharAt(int at, char letter) { primitive.set(_letters(), at, letter); }
  StringBuilder deleteCharAt(int at) { primitive.remove(_letters(), at); return this; }
  String toString() {
    String text = "";
    for (int at = 0; at < primitive.size(this); at++) text += primitive.get(this, at);
    return text;
  }
}
class StringBuffer extends StringBuilder {
  StringBuffer() {}
  StringBuffer(String text) { super(text); }
}

class Math {
  static double random() { return primitive.real(0, 53); }
  static double floor(double x) { return primitive.floor(x); }
  static double ceil(double x) { return primitive.ceil(x); }
  static double rint(double x) { return primitive.round_even(x); }
  static long round(double x) { return x >= 0 ? primitive.round_away(x) : primitive.floor(x + 0.5); }
  static int round(float x) { return (int) Math.max(Math.min(round((double) x), 0x7fffffff), 0x80000000); }
  static double pow(double base, double exponent) { return primitive.power(base, exponent); }
  static int abs(int x) { return x < 0 ? -x : x; }
  static long abs(long x) { return x < 0 ? -x : x; }
  static double abs(double x) { return x < 0 ? -x : x; }
  static int floorMod(int x, int y) { int rest = x % y; return rest != 0 && rest < 0 != y < 0 ? rest + y : rest; }
  static int min(int x, int y) { return x < y ? x : y; }
  static int max(int x, int y) { return x > y ? x : y; }
  static long min(long x, long y) { return x < y ? x : y; }
  static long max(long x, long y) { return x > y ? x : y; }
  static double min(double x, double y) { return x < y || x != x ? x : y; }
  static double max(double x, double y) { return x > y || x != x ? x : y; }
}

class Random {
  int _flaw;
  Random() {}
  Random(long seed) { setSeed(seed); }
  void setSeed(long seed) { _flaw = primitive.seed(seed); }
  int nextInt() { return primitive.draw(_flaw, 0x80000000, 0x7fffffff, ""); }
  int nextInt(int bound) { return primitive.draw(_flaw, 0, bound - 1L, "IllegalArgumentException"); }
  int nextInt(int origin, int bound) { return primitive.draw(_flaw, origin, bound - 1L, "IllegalArgumentException"); }
  long nextLong() { return primitive.draw(_flaw, 0x8000000000000000L, 0x7fffffffffffffffL, ""); }
  boolean nextBoolean() { return nextInt(2) != 0; }
  double nextDouble() { return primitive.real(_flaw, 53); }
  float nextFloat() { return primitive.real(_flaw, 24); }
}

class SecureRandom extends Random {
  static SecureRandom getInstanceStrong() { return new SecureRandom(); }
  void setSeed(long seed) { primitive.unmodelled("a seed for SecureRandom"); }
}

class SplittableRandom extends Random {
  SplittableRandom() {}
  SplittableRandom(long seed) { super(seed); }
}

class ThreadLocalRandom extends Random {
  static final ThreadLocalRandom _only = new ThreadLocalRandom();
  static ThreadLocalRandom current() { return _only; }
  void setSeed(long seed) { primitive.fail("UnsupportedOperationException: ThreadLocalRandom takes no seed"); }
}

// Sedgewick and Wayne's.
class StdRandom {
  static final Random _random = new Random();
  static void setSeed(long seed) { _random.setSeed(seed); }
  static double uniform() { return _random.nextDouble(); }
  static int uniform(int bound) { return _random.nextInt(bound); }
  static int uniform(int origin, int bound) { return _random.nextInt(origin, bound); }
  static double uniformDouble() { return uniform(); }
  static int uniformInt(int bound) { return uniform(bound); }
  static int uniformInt(int origin, int bound) { return uniform(origin, bound); }
  static void shuffle(Object items) {
    for (int at = 0; at < items.length; at++) Collections.swap(Arrays._view(items), at, at + uniform(items.length - at));
  }
}

class _Printer {
  static Object _show(Object value) {
    if (primitive.must_show(value, "toString()")) value.toString();
    return value;
  }
  void print(Object value) { _show(value); }
  void println(Object value) { _show(value); }
  void println() {}
  void printf(Object format, Object... values) { String.format(format, values); }
  void format(Object format, Object... values) { String.format(format, values); }
  void flush() {}
}
class StdOut {
  static void print(Object... values) {}
  static void println(Object... values) {}
  static void printf(Object... values) {}
}

class System {
  static final _Printer out = new _Printer(), err = out;
  static long currentTimeMillis() { return primitive.clock(true); }
  static long nanoTime() { return primitive.clock(true); }
  static void exit(int status) { primitive.unmodelled("ending the program"); }
  static void arraycopy(Object source, int from, Object target, int to, int count) {
    if (from < 0 || to < 0 || count < 0 || count > source.length - from || count > target.length - to) {
      primitive.fail("ArrayIndexOutOfBoundsException: this copies past the end of an array");
    }
    Object part = primitive.extend(primitive.like(source), source, from, from + count);
    for (int at = 0; at < count; at++) target[to + at] = part[at];
  }
}

class Objects {
  static boolean equals(Object one, Object other) { return one == null ? other == null : one.equals(other); }
  static Object requireNonNull(Object value, Object... message) {
    return value != null ? value : primitive.fail("NullPointerException: this value is null");
  }
}

interface Comparator {
  static Object comparing(Object key) { return (one, other) -> key.apply(one).compareTo(key.apply(other)); }
  static Object comparingInt(Object key) { return (one, other) -> Integer.compare(key.apply(one), key.apply(other)); }
  static Object comparingDouble(Object key) { return (one, other) -> Double.compare(key.apply(one), key.apply(other)); }
  default Object reversed() { return (one, other) -> this.compare(other, one); }
}

class Collection {
  boolean isEmpty() { return this.size() == 0; }
  boolean addAll(Collection items) {
    int before = this.size();
    for (Object item : items.toArray()) this.add(item);
    return this.size() != before;
  }
  void forEach(Object action) { for (Object item : this) action.accept(item); }
  Stream stream() { return new Stream(action -> forEach(action)); }
  boolean equals(Object other) { return primitive.unmodelled("comparing this collection"); }
  Object[] toArray() { return toArray(new Object[0]); }
  Object[] toArray(Object[] room) {
    if (room.length < this.size()) room = new Object[this.size()];
    int at = 0;
    for (Object item : this) room[at++] = item;
    if (at < room.length) room[at] = null;
    return room;
  }
}

// Whatever changes its size clears `_version`, which an iterator notices.
class List extends Collection {
  Object _version;
  static List of(Object... items) { return new _UnmodifiableList(Arrays._view(items.clone())); }
  static List copyOf(Collection items) { return of(items.toArray()); }
  Object iterator() { return new _ListIterator(this); }
  Object listIterator() { return new _ListIterator(this); }
  boolean contains(Object item) { return this.indexOf(item) >= 0; }
  int indexOf(Object item) {
    for (int at = 0; at < this.size(); at++) if (Objects.equals(item, this.get(at))) return at;
    return -1;
  }
  boolean equals(Object other) {
    boolean same = other != null && other.size() == this.size();
    for (int at = 0; same && at < this.size(); at++) same = Objects.equals(this.get(at), other.get(at));
    return same;
  }
  void sort(Object order) {
    Object[] items = toArray();
    Arrays.sort(items, order);
    for (int at = 0; at < items.length; at++) this.set(at, items[at]);
  }
  List subList(int from, int to) {
    if (from < 0 || from > to || to > this.size()) primitive.fail("IndexOutOfBoundsException: this part is not in the list");
    return new _SubList(this, from, to);
  }
}

class _ListIterator {
  List list;
  Object version;
  int next, last = -1;
  _ListIterator(List list) { this.list = list; _watch(); }
  void _watch() {
    if (list._version == null) list._version = new Object();
    version = list._version;
  }
  boolean hasNext() { return primitive.class_of(list) == LinkedList ? next < list.size() : next != list.size(); }
  Object next() {
    if (version != list._version) primitive.fail("ConcurrentModificationException: the list has changed while a loop goes through it");
    last = next;
    return list.get(next++);
  }
  void set(Object item) {
    if (version != list._version || last < 0) primitive.fail("IllegalStateException: this iterator has nothing to set");
    list.set(last, item);
  }
  void remove() {
    if (version != list._version || last < 0) primitive.fail("IllegalStateException: this iterator has nothing to remove");
    list.remove(next = last);
    last = -1;
    _watch();
  }
}

// A view whose size cannot change. As a deck, it stands for what it shows.
class _View extends List {
  Object _viewed;
  void _refuse() { primitive.fail("UnsupportedOperationException: this list cannot be changed so; copy it into an ArrayList"); }
  void add(Object... given) { _refuse(); }
  void remove(Object item) { _refuse(); }
  void removeFirst() { _refuse(); }
  void removeLast() { _refuse(); }
  void clear() { if (size() > 0) _refuse(); }
}

class _ArrayView extends _View {
  _ArrayView(Object items) { _viewed = items; }
  int size() { return _viewed.length; }
  Object get(int at) { return _viewed[at]; }
  Object set(int at, Object item) {
    Object old = _viewed[at];
    _viewed[at] = item;
    return old;
  }
}

class _UnmodifiableList extends _View {
  _UnmodifiableList(List items) { _viewed = items; }
  int size() { return _viewed.size(); }
  Object get(int at) { return _viewed.get(at); }
  void set(int at, Object item) { _refuse(); }
}

class _SubList extends List {
  List whole;
  Object version;
  int from, to;
  _SubList(List whole, int from, int to) { this.whole = whole; this.from = from; this.to = to; version = new _ListIterator(whole).version; }
  int size() { return version == whole._version ? to - from : primitive.fail("ConcurrentModificationException: the list has changed since this part of it was taken"); }
  int _place(int at) { return at >= 0 && at < size() ? from + at : primitive.fail("IndexOutOfBoundsException: this index is not in the part of the list"); }
  Object get(int at) { return whole.get(_place(at)); }
  Object set(int at, Object item) { return whole.set(_place(at), item); }
}

class ArrayList extends List {
  boolean _is_list;
  ArrayList() {}
  ArrayList(int capacity) { if (capacity < 0) primitive.fail("IllegalArgumentException: this capacity is negative"); }
  ArrayList(Collection items) { for (Object item : items.toArray()) primitive.add(this, item); }
  ArrayList _resized() {
    if (_version != null) _version = null;
    return this;
  }
  int size() { return primitive.size(this); }
  Object get(int at) { return primitive.get(this, at); }
  Object set(int at, Object item) {
    Object old = primitive.get(this, at);
    primitive.set(this, at, item);
    return old;
  }
  boolean add(Object item) { primitive.add(_resized(), item); return true; }
  void add(int at, Object item) { primitive.insert(_resized(), at, item); }
  boolean addAll(int at, Collection items) {
    if (at < 0 || at > size()) primitive.fail("IndexOutOfBoundsException: this index is not in the list");
    for (Object item : items.toArray()) add(at++, item);
    return !items.isEmpty();
  }
  Object _take(int at) { return primitive.remove(_resized(), at); }
  Object remove(int at) { return _take(at); }
  boolean remove(Object item) {
    int at = indexOf(item);
    if (at >= 0) _take(at);
    return at >= 0;
  }
  void clear() { primitive.clear(_resized()); }
  void addFirst(Object item) { add(0, item); }
  void addLast(Object item) { add(item); }
  Object getFirst() { return get(0); }
  Object getLast() { return get(size() - 1); }
  Object removeFirst() { return _take(0); }
  Object removeLast() { return _take(size() - 1); }
  void ensureCapacity(int capacity) {}
  Object clone() { return primitive.extend(primitive.like(this), this, 0, size()); }
  Object[] toArray() { return primitive.extend(new Object[0], this, 0, size()); }
  int indexOf(Object item) {
    int at = primitive.find(this, item);
    return at == -2 ? super.indexOf(item) : at;
  }
}

class LinkedList extends ArrayList {
  LinkedList() {}
  LinkedList(Collection items) { super(items); }
  void push(Object item) { add(0, item); }
  boolean offer(Object item) { return add(item); }
  Object remove() { return _take(0); }
  Object pop() { return _take(0); }
  Object poll() { return isEmpty() ? null : _take(0); }
  Object peek() { return isEmpty() ? null : get(0); }
  boolean offerFirst(Object item) { push(item); return true; }
  boolean offerLast(Object item) { return add(item); }
  Object pollFirst() { return poll(); }
  Object pollLast() { return isEmpty() ? null : removeLast(); }
  Object peekFirst() { return peek(); }
  Object peekLast() { return isEmpty() ? null : getLast(); }
}

// It has no indices, so remove(1) takes out the number 1.
class ArrayDeque extends LinkedList {
  ArrayDeque() {}
  ArrayDeque(int capacity) {}
  ArrayDeque(Collection items) { super(items); }
  boolean remove(int item) { return remove((Object) item); }
  Object iterator() { return new _DequeIterator(this); }
}

// Whether the real one notices a change depends on where its items lie.
class _DequeIterator extends _ListIterator {
  _DequeIterator(List list) { super(list); }
  void remove() { primitive.unmodelled("remove() by an iterator of an ArrayDeque"); }
  boolean hasNext() { return version == list._version ? next != list.size() : primitive.unmodelled("changing an ArrayDeque while a loop goes through it"); }
}

class Vector extends ArrayList {
  Vector() {}
  Vector(int capacity) { super(capacity); }
  Vector(Collection items) { super(items); }
  Object elementAt(int at) { return get(at); }
  void addElement(Object item) { add(item); }
  void setElementAt(Object item, int at) { set(at, item); }
  void removeElementAt(int at) { remove(at); }
  void insertElementAt(Object item, int at) { add(at, item); }
}

class Stack extends Vector {
  Object push(Object item) { add(item); return item; }
  Object pop() { return remove(size() - 1); }
  Object peek() { return get(size() - 1); }
  boolean empty() { return isEmpty(); }
}

// The order of a hash table is not known, and neither is what it makes of an object that lacks hashCode().
class Set extends Collection {}
class HashSet extends Set {
  ArrayList _items = new ArrayList();
  HashSet() {}
  HashSet(int capacity) {}
  HashSet(Collection items) { addAll(items); }
  int size() { return _items.size(); }
  int _find(Object item) { return primitive.kind(item) == "object" ? primitive.unmodelled("an object in a hash table") : _items.indexOf(item); }
  boolean contains(Object item) { return _find(item) >= 0; }
  boolean add(Object item) { return !contains(item) && _items.add(item); }
  boolean remove(Object item) { return contains(item) && _items.remove(item); }
  void clear() { _items.clear(); }
  Object iterator() { return primitive.unmodelled("the order of a HashSet"); }
}
class LinkedHashSet extends HashSet {
  Object iterator() { return _items.iterator(); }
}

class HashMap {
  HashSet _keys = new HashSet();
  ArrayList _values = new ArrayList();
  HashMap() {}
  HashMap(int capacity) {}
  int size() { return _keys.size(); }
  boolean containsKey(Object key) { return _keys.contains(key); }
  Object getOrDefault(Object key, Object otherwise) { return containsKey(key) ? _values.get(_keys._find(key)) : otherwise; }
  Object get(Object key) { return getOrDefault(key, null); }
  Object put(Object key, Object value) {
    if (_keys.add(key)) _values.add(null);
    return _values.set(_keys._find(key), value);
  }
}

class Collections {
  static void swap(List list, int one, int other) {
    Object item = list.get(one);
    list.set(one, list.get(other));
    list.set(other, item);
  }
  static void shuffle(List list) { shuffle(list, ThreadLocalRandom.current()); }
  static void shuffle(List list, Random random) { for (int left = list.size(); left > 1; left--) swap(list, left - 1, random.nextInt(left)); }
  static List unmodifiableList(List list) { return new _UnmodifiableList(list); }
  static void reverse(List list) { for (int at = 0; at < list.size() / 2; at++) swap(list, at, list.size() - 1 - at); }
  static void sort(List list) { list.sort(null); }
  static void sort(List list, Object order) { list.sort(order); }
  static void addAll(Collection target, Object... items) { for (Object item : items) target.add(item); }
  static void rotate(List list, int distance) {
    Object[] items = list.toArray();
    for (int at = 0; at < items.length; at++) list.set((at + Math.floorMod(distance, items.length)) % items.length, items[at]);
  }
}

class Arrays {
  static List _view(Object items) { return new _ArrayView(items); }
  static List asList(Object... items) { return _view(items); }
  static String toString(Object items) { return primitive.unknown_text(); }
  static String deepToString(Object items) { return primitive.unknown_text(); }
  static Stream stream(Object items) { return _view(items).stream(); }
  static boolean equals(Object one, Object other) { return _view(one).equals(_view(other)); }
  static void fill(Object items, Object item) { for (int at = 0; at < items.length; at++) items[at] = item; }
  static Object copyOf(Object items, int length) { return copyOfRange(items, 0, length); }
  static Object copyOfRange(Object items, int from, int to) {
    if (from < 0 || from > items.length || from > to) primitive.fail("IllegalArgumentException: this part is not in the array");
    Object part = primitive.extend(primitive.like(items), items, from, to);
    while (part.length < to - from) primitive.add(part, primitive.zero(part));
    return part;
  }
  static void sort(Object items) { sort(items, null); }
  static void sort(Object items, Object order) {
    primitive.timsort().sort(items, null, (one, other) -> (order == null ? one.compareTo(other) : order.compare(one, other)) < 0, 32);
  }
}

// Each stage hands its items on one at a time.
class Stream {
  Object _source;
  Stream(Object source) { _source = source; }
  void forEach(Object action) { _source.each(action); }
  Stream boxed() { return map(item -> (Object) item); }
  Stream map(Object change) { return new Stream(action -> forEach(item -> action.accept(change.apply(item)))); }
  Stream mapToObj(Object change) { return map(change).boxed(); }
  Stream mapToInt(Object change) { return new _IntStream(map(change)._source); }
  Stream filter(Object test) { return new Stream(action -> forEach(item -> test.test(item) ? action.accept(item) : null)); }
  Stream sorted(Object order) {
    return new Stream(action -> {
      List items = collect("list");
      items.sort(order);
      items.forEach(action);
    });
  }
  List collect(String collector) {
    ArrayList items = new ArrayList();
    forEach(item -> items.add(item));
    return collector == "list" ? items : new _UnmodifiableList(items);
  }
  List toList() { return collect("unmodifiable"); }
  static Stream of(Object... items) { return Arrays.stream(items); }
}
class _IntStream extends Stream {
  _IntStream(Object source) { super(source); }
  int[] toArray() {
    List items = collect("list");
    int[] numbers = new int[items.size()];
    for (int at = 0; at < numbers.length; at++) numbers[at] = items.get(at);
    return numbers;
  }
}
class Collectors {
  static String toList() { return "list"; }
  static String toUnmodifiableList() { return "unmodifiable"; }
}
class IntStream {
  static Stream rangeClosed(int first, int last) { return range(first, last + 1); }
  static Stream range(int from, int to) { return new Stream(action -> { for (int at = from; at < to; at++) action.accept(at); }); }
}
