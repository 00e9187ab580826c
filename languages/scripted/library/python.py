# Python's built-in types and functions, and its modules for random numbers. Whatever is left out is unknown.
# The interpreter calls the names that start with "_", and `primitive` stands for run/primitives.cpp.
# Where a class has `_others`, those are all the members that are left out, and to ask for any other is an error.

_others = "aiter anext apply ascii basestring bin breakpoint buffer bytearray bytes callable classmethod cmp coerce compile complex copyright credits delattr dir eval exec execfile file format frozenset getattr globals hasattr hash help hex id input intern issubclass license locals long memoryview oct open property quit raw_input reduce reload setattr staticmethod super unichr unicode vars"


class object(None):
    def __init__(self): pass


class _Unindexed:
    def __getitem__(self, key): primitive.fail("TypeError: this value has no places; make a list of it")
    def __setitem__(self, key, item): primitive.fail("TypeError: this value cannot be changed; make a list of it")
    def __delitem__(self, key): self[key] = None


class _Function: pass
class _Number: pass


class _Iterator(_Unindexed):
    def __len__(self): primitive.fail("TypeError: an iterator has no len(); make a list of it")
    def __bool__(self): return True


class _Sequence(_Unindexed):
    _is_list = True

    def __init__(self, items=None):
        primitive.clear(self)
        if items is not None: _extend(self, items)

    def __len__(self): return primitive.size(self)
    def __iter__(self): return primitive.cursor(self)
    def __contains__(self, item): return _find(self, item) >= 0
    def __add__(self, other): return _extend(self[:], _alike(self, other))
    def __rmul__(self, times): return self * times
    def count(self, item): return len([1 for each in self if each is item or each == item])

    def __getitem__(self, key):
        if primitive.kind(key) != "object": return primitive.get(self, key)
        if not isinstance(key, slice): primitive.unmodelled("this index")
        places = key.places(primitive.size(self))
        part = primitive.like(self)
        if places.step == 1: return primitive.extend(part, self, places.start, places.stop)
        for place in places: primitive.add(part, primitive.get(self, place))
        return part

    def __mul__(self, times):
        repeated = primitive.like(self)
        for _ in _Range(0, times, 1): _extend(repeated, self)
        return repeated

    def __eq__(self, other):
        if primitive.kind(other) != "list" or isinstance(self, list) != isinstance(other, list): return False
        return len(self) == len(other) and _first_difference(self, other) < 0

    def __lt__(self, other):
        at = _first_difference(self, _alike(self, other))
        return len(self) < len(other) if at < 0 else self[at] < other[at]

    def __le__(self, other):
        at = _first_difference(self, _alike(self, other))
        return len(self) <= len(other) if at < 0 else self[at] <= other[at]

    def index(self, item):
        at = _find(self, item)
        return at if at >= 0 else primitive.fail("ValueError: this value is not in the list")


class tuple(_Sequence):
    _others = ""

    def __setitem__(self, key, item): primitive.fail("TypeError: a tuple cannot be changed; make a list of it")


class _Changeable(_Sequence):
    def append(self, item): primitive.add(self, item)
    def extend(self, items): _extend(self, items)
    def clear(self): primitive.clear(self)
    def copy(self): return primitive.extend(primitive.like(self), self, 0, len(self))
    def remove(self, item): primitive.remove(self, self.index(item))
    def __iadd__(self, items): return _extend(self, items)
    def __imul__(self, times): return _replace(self, self * times)
    def reverse(self): _replace(self, _Sequence.__getitem__(self, slice(None, None, -1)))
    def __setitem__(self, key, item): primitive.set(self, key, item)
    def __delitem__(self, key): primitive.remove(self, key)

    def insert(self, at, item):
        size = len(self)
        primitive.insert(self, (0 if at < -size else at + size) if at < 0 else size if at > size else at, item)


class list(_Changeable):
    _others = ""

    def pop(self, at=-1): return primitive.remove(self, at)

    def __setitem__(self, key, item):
        if not isinstance(key, slice): return primitive.set(self, key, item)
        places = key.places(len(self))
        items = list(item)
        if places.step == 1: return _replace(self, self[:places.start] + items + self[max(places.start, places.stop):])
        if len(places) != len(items): primitive.fail("ValueError: this slice has another length than its new items")
        for place, each in zip(places, items): self[place] = each

    def __delitem__(self, key):
        if not isinstance(key, slice): return primitive.remove(self, key)
        for place in sorted(key.places(len(self)), reverse=True): primitive.remove(self, place)

    # The list is empty while it is sorted.
    def sort(self, cmp=None, key=None, reverse=False):
        items = self[:]
        primitive.clear(self)
        _extend(self, _sort(items, cmp, key, reverse))


_Object = object
_List = list
_Tuple = tuple


class deque(_Changeable):
    def pop(self): return primitive.remove(self, -1)
    def popleft(self): return primitive.remove(self, 0)
    def appendleft(self, item): primitive.insert(self, 0, item)
    def __getitem__(self, key): return primitive.get(self, key)
    def __eq__(self, other): primitive.unmodelled("comparing a deque")

    def __iter__(self):
        size = len(self)
        for item in primitive.cursor(self):
            yield item
            if len(self) != size: primitive.fail("RuntimeError: the deque changes while a loop goes through it")

    def extendleft(self, items):
        for item in list(items): self.appendleft(item)

    def rotate(self, steps=1):
        for _ in range(steps % len(self) if self else 0): self.appendleft(self.pop())


class _Text(_Unindexed):
    def __len__(self): return primitive.size(self)
    def __setitem__(self, key, item): primitive.fail("TypeError: a string cannot be changed; make a list of it")
    def format(self, *values, **named): return primitive.format(self, _show_all(values), True)

    def __iter__(self):
        for at in _Range(0, primitive.size(self), 1): yield primitive.get(self, at)

    def __getitem__(self, key):
        if not isinstance(key, slice): return primitive.get(self, key)
        return "".join([primitive.get(self, at) for at in key.places(primitive.size(self))])

    def join(self, parts):
        if primitive.is_unknown(parts): return primitive.derived(parts)
        joined, is_first = "", True
        for part in parts: joined, is_first = (joined if is_first else joined + self) + part, False
        return joined


class slice:
    def __init__(self, start, stop, step):
        self.start = start
        self.stop = stop
        self.step = step

    def places(self, size):
        step = 1 if self.step is None else self.step
        if step == 0: primitive.fail("ValueError: the step of this slice is 0")
        low, high = (0, size) if step > 0 else (-1, size - 1)

        def clipped(at, default):
            if at is None: return default
            if primitive.kind(at) == "real": primitive.fail("TypeError: this end of a slice is a float; use //")
            return max(at + size, low) if at < 0 else min(at, high)
        return _Range(clipped(self.start, low if step > 0 else high), clipped(self.stop, high if step > 0 else low), step)


class _Range(_Unindexed):
    _others = "count index"

    def __init__(self, start, stop, step):
        for bound in (start, stop, step):
            if primitive.kind(bound) == "real": primitive.fail("TypeError: a bound of this range is a float; use //")
        if step == 0: primitive.fail("ValueError: the step of this range is 0")
        self.start = start
        self.stop = stop
        self.step = step

    def __len__(self): return max(0, -((self.start - self.stop) // self.step))
    def __iter__(self): return _count(self.start, self.stop, self.step)
    def __reversed__(self): return _count(self.start + (len(self) - 1) * self.step, self.start - self.step, -self.step)
    def __eq__(self, other): return isinstance(other, _Range) and list(self) == list(other)

    def __getitem__(self, at):
        if isinstance(at, slice):
            places = at.places(len(self))
            return _Range(self.start + places.start * self.step, self.start + places.stop * self.step, places.step * self.step)
        if not -len(self) <= at < len(self): return list(self)[at]
        return self.start + (at + len(self) if at < 0 else at) * self.step


def _count(value, stop, step):
    while value < stop if step > 0 else value > stop:
        yield value
        value += step


# The order of a set depends on hashes, so it is not known.
class set(_Unindexed):
    def __init__(self, items=()):
        self._items = []
        for item in items: self.add(item)

    def __len__(self): return len(self._items)
    def __contains__(self, item): return _find_key(self._items, item) >= 0
    def __iter__(self): primitive.unmodelled("the order of a set")
    def __eq__(self, other): return isinstance(other, set) and len(self) == len(other) and not self - other
    def __sub__(self, other): return set([item for item in self._items if item not in other])
    def clear(self): self._items.clear()
    def remove(self, item): self._items.remove(item)

    def add(self, item):
        if item not in self: self._items.append(item)

    def discard(self, item):
        if item in self: self.remove(item)


class dict:
    def __init__(self, pairs=()):
        self._keys = []
        self._values = []
        for key, value in pairs.items() if isinstance(pairs, dict) else pairs: self[key] = value

    def __len__(self): return len(self._keys)
    def __contains__(self, key): return _find_key(self._keys, key) >= 0
    def __eq__(self, other): primitive.unmodelled("comparing a dict")
    def __iter__(self): return iter(self.keys())
    def __getitem__(self, key): return self._values[self._index(key)]
    def __delitem__(self, key): self.pop(key)
    def get(self, key, default=None): return self[key] if key in self else default
    def copy(self): return dict(self)
    def keys(self): return _View(self, lambda at: self._keys[at])
    def values(self): return _View(self, lambda at: self._values[at])
    def items(self): return _View(self, lambda at: (self._keys[at], self._values[at]))

    def _index(self, key):
        at = _find_key(self._keys, key)
        return at if at >= 0 else primitive.fail("KeyError: this key is not in the dict")

    def __setitem__(self, key, value):
        at = _find_key(self._keys, key)
        if at >= 0: return primitive.set(self._values, at, value)
        self._keys.append(key)
        self._values.append(value)

    def pop(self, key):
        at = self._index(key)
        self._keys.pop(at)
        return self._values.pop(at)


class _View(_Unindexed):
    def __init__(self, owner, entry):
        self._owner = owner
        self._entry = entry

    def __len__(self): return len(self._owner)
    def __getitem__(self, at): return primitive.unmodelled("the order of a dict in Python 2") if primitive.is_python_2() else super().__getitem__(at)

    def __iter__(self):
        size = len(self)
        if primitive.is_python_2() and size > 1: primitive.unmodelled("the order of a dict in Python 2")
        for at in range(size):
            yield self._entry(at)
            if len(self) != size: primitive.fail("RuntimeError: the dict changes while a loop goes through it")


def _find(items, wanted):
    at = primitive.find(items, wanted)
    if at != -2: return at
    for at in _Range(0, len(items), 1):
        if _is_same(primitive.get(items, at), wanted): return at
    return -1


def _find_key(keys, wanted):
    if primitive.kind(wanted) in ("object", "list") and not isinstance(wanted, tuple): primitive.unmodelled("this key")
    return _find(keys, wanted)


def _is_same(one, other): return (primitive.kind(one) == "object" and one is other) or one == other


def _first_difference(one, other):
    for at in _count(0, min(len(one), len(other)), 1):
        if not _is_same(primitive.get(one, at), primitive.get(other, at)): return at
    return -1


def _alike(one, other):
    if primitive.kind(other) != "list" or isinstance(one, list) != isinstance(other, list):
        primitive.unmodelled("an operator on a list and something else")
    return other


def _replace(items, others): return _extend(primitive.clear(items), others)


def _extend(items, others):
    if primitive.class_of(others) is list: return primitive.extend(items, others, 0, primitive.size(others))
    for item in others[:] if others is items else others: primitive.add(items, item)
    return items


def _sort(items, cmp, key, reverse):
    if cmp is not None and not primitive.is_python_2(): primitive.unmodelled("a sort with this argument")
    if isinstance(key, cmp_to_key): cmp, key = key.compare, None
    keys = items if key is None else [key(item) for item in items]
    if reverse: _reverse_both(keys, items)
    is_less = (lambda one, other: one < other) if cmp is None else lambda one, other: cmp(one, other) < 0
    primitive.timsort()(keys, None if key is None else items, is_less, 64)
    if reverse: items.reverse()
    return items


def _reverse_both(keys, items):
    items.reverse()
    if keys is not items: keys.reverse()


class cmp_to_key:
    def __init__(self, compare): self.compare = compare


def _are_different(cards): return all(_find(cards, cards[at]) == at for at in range(len(cards)))
def _get_item(sequence, key): return sequence.__getitem__(key)
def _set_item(sequence, key, item): return sequence.__setitem__(key, item)
def _delete_item(sequence, key): return sequence.__delitem__(key)
def _truth(value): return value.__bool__() if primitive.has(value, "__bool__") else value.__len__() != 0
def _enter(manager): return manager if primitive.is_unknown(manager) else primitive.unmodelled("this 'with'")
def _divide(one, other): return one // other if primitive.kind(one) == primitive.kind(other) == "integer" else one / other


def _iterate(sequence):
    if sequence is None: primitive.fail("TypeError: this goes through None")
    return sequence.__iter__()


def _contains(item, items):
    if primitive.kind(items) == "text": primitive.unmodelled("'in' on a string")
    return items.__contains__(item) if primitive.has(items, "__contains__") else any(each == item for each in items)


def _unpack(values, count, star):
    items = list(values)
    if len(items) != count and (star < 0 or len(items) < count - 1): primitive.fail("ValueError: this unpacks the wrong number of values")
    end = len(items) - count + star + 1
    return items if star < 0 else items[:star] + [items[star:end]] + items[end:]


def _operate(one, other, sign):
    if sign == "==" or sign == "===":
        if primitive.has(one, "__eq__"): return one.__eq__(other)
        if primitive.has(other, "__eq__"): return other.__eq__(one)
        if primitive.has(one, "__cmp__") or primitive.kind(one) == "text": primitive.unmodelled("this comparison")
        return one is other
    if sign == "+=" and primitive.has(one, "__iadd__"): return one.__iadd__(other)
    if sign == "*=" and primitive.has(one, "__imul__"): return one.__imul__(other)
    if sign == "+" or sign == "+=": return one.__add__(other)
    if sign == "-": return one.__sub__(other)
    if sign == "*" or sign == "*=": return one.__mul__(other) if primitive.has(one, "__mul__") else other.__rmul__(one)
    if sign == "<": return one.__lt__(other) if primitive.has(one, "__lt__") else other.__gt__(one)
    if sign == ">": return one.__gt__(other) if primitive.has(one, "__gt__") else other.__lt__(one)
    if sign == "<=": return one.__le__(other)
    if sign == ">=": return one.__ge__(other) if primitive.has(one, "__ge__") else other.__le__(one)
    primitive.unmodelled("this operator on an object")


def _show(value):
    if primitive.must_show(value, "__str__"): value.__str__()
    return value


def _show_all(values):
    for value in values: _show(value)
    return values


def _ignore(*values, **options): pass


class _Log:
    def debug(self, *values, **options): pass
    info = warning = error = critical = log = basicConfig = setLevel = write = flush = debug
    def getLogger(self, name=None): return self


def len(sequence):
    if primitive.is_unknown(sequence): return primitive.derived(sequence)
    if sequence is None: primitive.fail("TypeError: None has no len()")
    return primitive.size(sequence) if primitive.class_of(sequence) is list else sequence.__len__()


def xrange(start, stop=None, step=1): return _Range(0, start, 1) if stop is None else _Range(start, stop, step)
def range(start, stop=None, step=1): return list(xrange(start, stop, step)) if primitive.is_python_2() else xrange(start, stop, step)
def iter(items): return items if primitive.kind(items) == "iterator" else _iterate(items)
def sorted(items, cmp=None, key=None, reverse=False): return _sort(list(items._items if isinstance(items, set) else items), cmp, key, reverse)
def print(*values, **options): _show_all(values)
def str(value=""): return primitive.text(_show(value))
def repr(value): return primitive.unknown_text()
def bool(value=False): return True if value else False
def float(value=0): return primitive.derived(value) if primitive.is_unknown(value) else _number(value) * 1.0
def int(value=0): return primitive.trunc(value)
def abs(value): return -value if value < 0 else value
def divmod(one, other): return one // other, one % other
def pow(base, exponent): return base ** exponent
def ord(letter): return primitive.code(letter)
def chr(code): return primitive.letter(code)
def exit(status=0): primitive.unmodelled("ending the program")
def _number(value): return primitive.unmodelled("reading a number from a string") if primitive.kind(value) == "text" else value
def _listed(items): return list(items) if primitive.is_python_2() else items
def map(function, *sequences): return _listed(function(*items) for items in _zip(sequences))
def filter(test, items): return _listed(item for item in items if (item if test is None else test(item)))
def zip(*sequences): return _listed(_zip(sequences))
def min(first, *others, key=None): return _best((first,) + others if others else first, key, False)
def max(first, *others, key=None): return _best((first,) + others if others else first, key, True)


def round(value):
    return primitive.round_away(value) * 1.0 if primitive.is_python_2() else primitive.round_even(value)


def type(value):
    value = primitive.look(value)
    kind = primitive.kind(value)
    if kind == "object" or kind == "list": return primitive.class_of(value)
    return int if kind == "integer" else float if kind == "real" else str if kind == "text" else bool if kind == "boolean" else primitive.unknown("type")


def isinstance(value, kind):
    if primitive.kind(kind) == "list": return any(isinstance(value, each) for each in kind)
    if kind is _Range or kind is slice or kind is cmp_to_key: return primitive.kind(value) == "object" and primitive.derives(value, kind)
    if primitive.kind(kind) == "class": return primitive.derives(primitive.look(value), kind)
    if kind is range: return isinstance(value, _Range)
    return type(value) is kind or (kind is int and type(value) is bool)


def next(iterator, *default):
    if primitive.kind(iterator) != "iterator": primitive.unmodelled("next() of this value")
    for item in iterator: return item
    return default[0] if default else primitive.fail("StopIteration: there is no next item")


def _zip(sequences):
    iterators = [iter(sequence) for sequence in sequences]
    while iterators:
        items = tuple()
        for iterator in iterators:
            for item in iterator:
                primitive.add(items, item)
                break
            else: return
        yield items


def enumerate(items, start=0):
    for item in items:
        yield start, item
        start += 1


def reversed(items):
    if primitive.has(items, "__reversed__"): return items.__reversed__()
    if isinstance(items, dict) or isinstance(items, set): primitive.unmodelled("reversed() of this value")
    return _backwards(items, len(items) - 1)


def _backwards(items, at):
    while 0 <= at < len(items):
        yield items[at]
        at -= 1


def _best(items, key, is_greatest):
    has_best = False
    for item in items:
        score = item if key is None else key(item)
        if not has_best or (score > best_score if is_greatest else score < best_score):
            has_best, best, best_score = True, item, score
    return best if has_best else primitive.fail("ValueError: there is no item to choose from")


def sum(items, start=0):
    for item in items: start = start + item
    return start


def any(items):
    for item in items:
        if item: return True
    return False


def all(items): return not any(not item for item in items)


class Random:
    _flaw = 0

    def __init__(self, seed=None): self.seed(seed)
    def seed(self, a=None): self._flaw = primitive.seed(a) if primitive.is_unknown(a) or a is not None else 0
    def random(self): return primitive.real(self._flaw, 53)
    def randint(self, a, b): return primitive.draw(self._flaw, a, b, "ValueError")
    def getrandbits(self, k): return primitive.draw(self._flaw, 0, (1 << k) - 1 if k < 63 else primitive.unmodelled("a draw of so many bits"), "ValueError")
    def uniform(self, a, b): return self.random() if a == 0 and b == 1 else a + (b - a) * self.random()
    def choices(self, population, k=1): return [population[primitive.floor(self.random() * len(population))] for _ in range(k)]

    def randrange(self, start, stop=None, step=1):
        if stop is None: return primitive.draw(self._flaw, 0, start - 1, "ValueError")
        if step == 1: return primitive.draw(self._flaw, start, stop - 1, "ValueError")
        return start + step * self.randrange(len(_Range(start, stop, step)))

    def choice(self, seq): return seq[primitive.draw(self._flaw, 0, len(seq) - 1, "IndexError")]

    def shuffle(self, x):
        i = len(x) - 1
        while i > 0:
            j = primitive.draw(self._flaw, 0, i, "ValueError")
            x[i], x[j] = x[j], x[i]
            i -= 1

    def sample(self, population, k):
        if isinstance(population, (dict, set, _View, _Iterator)) or not primitive.has(population, "__getitem__"): primitive.unmodelled("a sample of this value")
        pool = list(population)
        if not 0 <= k <= len(pool): primitive.fail("ValueError: the sample is larger than its population, or negative")
        result = []
        while len(result) < k:
            j = self.randrange(len(pool))
            result.append(pool[j])
            pool[j] = pool[-1]
            pool.pop()
        return result


class SystemRandom(Random):
    def seed(self, a=None): pass


# Only what a list would do as well: a slice of a real array is a view, and its operators work item by item.
class _Array:
    _is_list = True

    def __init__(self, items): _extend(self, items)
    def __len__(self): return primitive.size(self)
    def __iter__(self): return primitive.cursor(self)
    def __getitem__(self, at): return primitive.get(self, at)
    def __setitem__(self, at, item): primitive.set(self, at, item)
    def __eq__(self, other): primitive.unmodelled("comparing an array")
    def tolist(self): return list(self)
    def copy(self): return _Array(self)


class RandomState:
    _flaw = 0

    def __init__(self, seed=None): self.seed(seed)
    def seed(self, seed=None): Random.seed(self, seed)
    def random(self): return primitive.real(self._flaw, 53)
    def rand(self): return self.random()
    def random_sample(self): return self.random()
    def uniform(self, low=0, high=1): return Random.uniform(self, low, high)
    def integers(self, low, high=None): return self.randint(low, high)
    def shuffle(self, x): Random.shuffle(self, x)
    def default_rng(self, seed=None): return RandomState(seed)
    def choice(self, a): return self.randint(a) if primitive.kind(a) == "integer" else a[self.randint(len(a))]
    def randint(self, low, high=None): return Random.randrange(self, low, high)

    def permutation(self, x):
        items = _Array(range(x) if primitive.kind(x) == "integer" else x)
        self.shuffle(items)
        return items


def _deep_copy(value):
    kind = primitive.kind(value)
    if kind == "object" or kind == "iterator": primitive.unmodelled("a deep copy of this value")
    return _extend(primitive.like(value), [_deep_copy(item) for item in value]) if kind == "list" else value


class _modules:
    random = Random()
    random.Random = Random
    random.SystemRandom = SystemRandom

    class secrets:
        def randbelow(exclusive_upper_bound): return _system.randrange(exclusive_upper_bound)
        def randbits(k): return _system.getrandbits(k)
        def choice(seq): return _system.choice(seq)

    class numpy:
        random = RandomState()
        def arange(start, stop=None): return _Array(range(start, stop))

    class math:
        def floor(x): return primitive.floor(x) * 1.0 if primitive.is_python_2() else primitive.floor(x)
        def ceil(x): return primitive.ceil(x) * 1.0 if primitive.is_python_2() else primitive.ceil(x)
        def trunc(x): return primitive.trunc(x)
        def factorial(n): return 1 if n == 0 else n * _modules.math.factorial(n - 1)

    class copy:
        def copy(x): return _extend(primitive.like(x), primitive.cursor(x))
        def deepcopy(x): return _deep_copy(x)

    class time:
        def time(): return primitive.clock(True)
        def time_ns(): return primitive.clock(True)
        def sleep(seconds): pass

    class operator:
        def itemgetter(key): return lambda items: items[key]

    class itertools:
        def product(one, other): return iter([(first, second) for first in one for second in other])

    logging = _Log()

    class pprint:
        pprint = _ignore

    class collections: pass
    class functools: pass
    class sys: pass


_system = SystemRandom()
_modules.secrets.SystemRandom = SystemRandom
_modules.numpy.random.RandomState = RandomState
_modules.collections.deque = deque
_modules.functools.cmp_to_key = cmp_to_key
_modules.sys.exit = exit
_modules.sys.stdout = _modules.sys.stderr = _Log()
_modules.sys.maxsize = 9223372036854775807
