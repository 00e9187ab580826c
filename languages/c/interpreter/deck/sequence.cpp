// Reads and builds sequences in memory. Containers have the layout that libstdc++'s ABI fixes.
#include "languages/c/interpreter/deck/sequence.hpp"

#include <algorithm>
#include <set>

#include "languages/c/interpreter/library/models.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// Enough to see that a deck is past the limit.
constexpr std::size_t most_elements = limits::cards + 2;

// A deque is a map of blocks, the size of the map, and two iterators.
enum DequeWord { deque_map, deque_map_size, deque_begin, deque_end = deque_begin + 4 };
enum IteratorWord { iterator_current, iterator_first, iterator_last, iterator_node };
std::uint32_t deque_block_length(std::uint32_t element_size) { return std::max(512 / element_size, 1U); }

// A list and each of its nodes start with two links. The list then has its size, and a node its element.
constexpr std::int32_t list_links_size = 2 * pointer_size;

Address word(Address address, std::int64_t index) { return address + index * pointer_size; }

void put(Memory& memory, Address address, std::optional<Address> target) {
  memory.store(address, target ? target->value() : Value::number(0), pointer_size);
}

// None unless it plainly points somewhere.
std::optional<Address> follow(Memory& memory, Address address) {
  if (memory.room_at(address) < pointer_size) return std::nullopt;
  const Value value = memory.load(address, pointer_size);
  if (value.kind == Kind::opaque && Opaque::of(value.ref).reason <= Unknown::left_behind)
    memory.miss(Opaque::of(value.ref));
  if (value.kind == Kind::card) throw CardsSeen();
  return value.kind == Kind::pointer ? std::optional(Address::of(value)) : std::nullopt;
}

std::vector<Address> stretch(Memory& memory, std::optional<Address> begin, std::uint32_t stride, std::int64_t bytes) {
  std::vector<Address> elements;
  bytes = begin ? std::min(bytes, memory.room_at(*begin)) : 0;
  for (std::int64_t at = 0; at + stride <= bytes && elements.size() < most_elements; at += stride)
    elements.push_back(*begin + at);
  return elements;
}

std::vector<Address> between(Memory& memory, std::optional<Address> begin, std::optional<Address> end,
                             std::uint32_t stride) {
  return stretch(memory, begin, stride, begin && end ? end->offset - begin->offset : 0);
}

std::vector<Address> elements_of_deque(Memory& memory, Address deque, std::uint32_t stride) {
  std::vector<Address> elements;
  const std::optional<Address> first_node = follow(memory, word(deque, +deque_begin + iterator_node));
  const std::optional<Address> last_node = follow(memory, word(deque, +deque_end + iterator_node));
  if (!first_node || !last_node) return elements;
  for (Address node = *first_node; node.offset <= last_node->offset; node = word(node, 1)) {
    const std::optional<Address> block = follow(memory, node);
    if (!block) break;
    const std::optional<Address> begin = node == first_node ? follow(memory, word(deque, deque_begin)) : block;
    const std::optional<Address> end =
        node == last_node ? follow(memory, word(deque, deque_end)) : *block + deque_block_length(stride) * stride;
    for (const Address element : between(memory, begin, end, stride)) elements.push_back(element);
  }
  return elements;
}

// Up to a null link, or one that leads back to `stop`.
std::vector<Address> nodes_from(Memory& memory, std::optional<Address> node, std::uint32_t link,
                                std::optional<Address> stop) {
  std::vector<Address> nodes;
  for (; node && (node != stop || nodes.empty()) && nodes.size() < most_elements; node = follow(memory, *node + link)) {
    if (memory.room_at(*node) < link + pointer_size) break;
    nodes.push_back(*node);
  }
  return nodes;
}

// Each pointer must lead to a block of its own, or else the rows could overlap.
std::vector<Address> entries_behind(Memory& memory, const std::vector<Address>& pointers, std::uint32_t stride) {
  std::vector<Address> entries;
  std::set<ObjectId> blocks;
  for (const Address pointer : pointers) {
    const std::optional<Address> row = follow(memory, pointer);
    if (!row || entries.size() >= most_elements) break;
    if (row->offset != 0 || !blocks.insert(row->object).second) return {};
    for (const Address entry : stretch(memory, row, stride, INT32_MAX)) entries.push_back(entry);
  }
  return entries;
}

class Builder {
 public:
  Builder(Memory& memory, const std::string& name, std::uint32_t stride, std::uint32_t length)
      : memory_(memory), name_(name), stride_(stride), length_(length) {}

  Address block(std::uint32_t length) {
    const Address begin = memory_.allocate_named(std::uint64_t{length} * stride_, name_, stride_);
    // Padding is zero, so that it does not tell cards apart.
    memory_.fill(begin, std::uint64_t{length} * stride_, {.kind = Kind::number, .part = Cell::blank});
    return begin;
  }

  void vector(Address vector) {
    const std::optional<Address> begin = length_ == 0 ? std::nullopt : std::optional(block(length_));
    put(memory_, vector, begin);
    for (const int index : {1, 2}) put(memory_, word(vector, index), begin ? *begin + length_ * stride_ : begin);
  }

  void deque(Address deque) {
    const std::uint32_t block_length = deque_block_length(stride_);
    const std::uint32_t blocks = length_ / block_length + 1;
    const Address map = memory_.allocate_named((blocks + 2) * pointer_size, name_, pointer_size);
    put(memory_, word(deque, deque_map), map);
    memory_.store(word(deque, deque_map_size), Value::number(blocks + 2), pointer_size);
    for (std::uint32_t index = 1; index <= blocks; ++index) {
      const Address begin = block(block_length);
      put(memory_, word(map, index), begin);
      const auto set_iterator = [&](Address iterator, std::uint32_t position) {
        put(memory_, word(iterator, iterator_current), begin + position * stride_);
        put(memory_, word(iterator, iterator_first), begin);
        put(memory_, word(iterator, iterator_last), begin + block_length * stride_);
        put(memory_, word(iterator, iterator_node), word(map, index));
      };
      if (index == 1) set_iterator(word(deque, deque_begin), 0);
      if (index == blocks) set_iterator(word(deque, deque_end), length_ % block_length);
    }
  }

  void list(Address list) {
    Address previous = list;
    for (std::uint32_t index = 0; index <= length_; ++index) {
      const Address node = index == length_ ? list : memory_.allocate_named(list_links_size + stride_, name_);
      put(memory_, previous, node);
      put(memory_, word(node, 1), previous);
      previous = node;
    }
    memory_.store(list + list_links_size, Value::number(length_), pointer_size);
  }

  void chain(Address head, const std::vector<std::uint32_t>& links) {
    std::optional<Address> previous;
    for (std::uint32_t index = 0; index < length_; ++index) {
      const Address node = block(1);
      for (const std::uint32_t link : links) put(memory_, node + link, link == links[0] ? std::nullopt : previous);
      put(memory_, previous ? *previous + links[0] : head, node);
      previous = node;
    }
  }

 private:
  Memory& memory_;
  const std::string& name_;
  std::uint32_t stride_;
  std::uint32_t length_;
};

}  // namespace

bool Path::goes_through(const Path& other) const {
  return root == other.root && id == other.id && offsets.size() > other.offsets.size() &&
         std::equal(other.offsets.begin(), other.offsets.end(), offsets.begin());
}

Value root_of(const State& state, const Path& path) {
  if (path.root == Path::Root::global) return Address{path.id}.value();
  return path.root == Path::Root::result ? state.result_address : state.variables[path.id];
}

std::optional<Address> locate(Memory& memory, const Path& path) {
  const Value root = root_of(memory.state, path);
  if (root.kind != Kind::pointer) return std::nullopt;
  std::optional<Address> address = Address::of(root) + path.offsets[0];
  for (std::size_t hop = 1; hop < path.offsets.size() && address; ++hop) {
    address = follow(memory, *address);
    if (address) address = *address + path.offsets[hop];
  }
  return address;
}

std::vector<Address> elements_of(Memory& memory, const Sequence& sequence) {
  const std::optional<Address> holder = locate(memory, sequence.path);
  const std::uint32_t stride = sequence.card->size;
  if (!holder || stride == 0) return {};
  if (sequence.holder == Holder::array) {
    return stretch(memory, holder, stride,
                   sequence.capacity == 0 ? INT32_MAX : std::int64_t{sequence.capacity} * stride);
  }
  const bool is_inline = sequence.holder == Holder::row_pointers && sequence.type->form == Form::array;
  const std::optional<Address> begin = is_inline ? holder : follow(memory, *holder);
  if (!begin) return {};
  switch (sequence.holder) {
    case Holder::row_pointers:
      return entries_behind(memory, stretch(memory, begin, pointer_size, is_inline ? sequence.type->size : INT32_MAX),
                            stride);
    case Holder::vector:
      return between(memory, begin, follow(memory, word(*holder, 1)), stride);
    case Holder::rows: {
      std::vector<Address> entries;
      for (const Address row : between(memory, begin, follow(memory, word(*holder, 1)), vector_size)) {
        for (const Address entry : between(memory, follow(memory, row), follow(memory, word(row, 1)), stride))
          entries.push_back(entry);
        if (entries.size() >= most_elements) break;
      }
      return entries;
    }
    case Holder::string:
      return stretch(memory, begin, 1, memory.load_number(word(*holder, 1), pointer_size));
    case Holder::deque:
      return elements_of_deque(memory, *holder, stride);
    case Holder::chain:
      return nodes_from(memory, begin, sequence.links[0], begin);
    case Holder::list: {
      std::vector<Address> nodes = begin == holder ? std::vector<Address>{} : nodes_from(memory, begin, 0, holder);
      for (Address& node : nodes) node = node + list_links_size;
      return nodes;
    }
    default:
      return stretch(memory, begin, stride, INT32_MAX);
  }
}

std::vector<Address> cards_of(Memory& memory, const Sequence& sequence) {
  std::vector<Address> elements = elements_of(memory, sequence);
  elements.erase(elements.begin(), elements.begin() + std::min<std::size_t>(sequence.first, elements.size()));
  if (sequence.is_contiguous() && elements.size() > sequence.length) elements.resize(sequence.length);
  return elements;
}

std::vector<Address> resize(Memory& memory, const Sequence& sequence) {
  const std::optional<Address> holder = locate(memory, sequence.path);
  if (!holder || (sequence.is_flattened && !sequence.is_contiguous())) return {};
  const std::uint32_t length = sequence.first + sequence.length;
  Builder builder(memory, sequence.name, sequence.card->size, length);
  if (sequence.holder == Holder::vector) builder.vector(*holder);
  if (sequence.holder == Holder::deque) builder.deque(*holder);
  if (sequence.holder == Holder::list) builder.list(*holder);
  if (sequence.holder == Holder::string) construct_string(memory, *holder, std::string(length, ' '));
  if (sequence.holder == Holder::chain) builder.chain(*holder, sequence.links);
  if (sequence.holder == Holder::pointer) put(memory, *holder, builder.block(length + sequence.is_terminated));
  std::vector<Address> cards = cards_of(memory, sequence);
  if (sequence.is_terminated && !cards.empty())
    memory.store(cards.back() + sequence.card->size, Value::number(0), sequence.card->size);
  return cards;
}

void construct_container(Memory& memory, Address address, const Type& type) {
  if (type.form == Form::string) return construct_string(memory, address, "");
  memory.fill(address, type.size, {.kind = Kind::number});
  if (type.form == Form::tree) {
    // Its colour and its root, then its first and last nodes, which are the header itself.
    for (const int index : {2, 3}) put(memory, word(address, index), address);
  } else if (type.form == Form::hash_table) {
    // Its buckets and their number, two words for the elements, the load factor, and last a single bucket.
    put(memory, address, address + (type.size - pointer_size));
    memory.store(word(address, 1), Value::number(1), pointer_size);
    memory.store(word(address, 4), Value::number(from_real(1, 32)), sizeof(float));
  } else {
    const std::string name = "a container";
    Builder builder(memory, name, std::max(type.element->size, 1U), 0);
    if (type.form == Form::deque) builder.deque(address);
    if (type.form == Form::list) builder.list(address);
  }
}

void keep_result(Memory& memory, const Body& body) {
  State& state = memory.state;
  if (!state.frames.empty() || state.result_address.kind == Kind::pointer || body.result_type->size == 0) return;
  const std::uint32_t size = state.result.kind == Kind::bundle ? state.objects[state.result.ref].object->cells.size()
                                                               : std::min(body.result_type->size, pointer_size);
  const Address kept = memory.allocate_named(size, "the result");
  memory.store(kept, state.result, size);
  state.result_address = kept.value();
}

bool is_like(const Sequence& one, const Sequence& other) {
  if (one.card->size == other.card->size && one.card->form == other.card->form) return true;
  return (one.holder == Holder::chain || other.holder == Holder::chain) &&
         std::ranges::equal(one.fields(), other.fields(), [](const Field& left, const Field& right) {
           return left.offset == right.offset && left.size == right.size && left.type->form == right.type->form;
         });
}

}  // namespace shuffleproof::c
