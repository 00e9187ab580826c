// The compiled parts of std::unordered_set and std::unordered_map. They decide the order of the elements, so the
// libstdc++ that this program is linked with does the work.
#include <array>
#include <cstddef>
#include <unordered_map>

#include "languages/c/interpreter/library/models.hpp"

namespace shuffleproof::c {
namespace {

using Policy = std::__detail::_Prime_rehash_policy;

// Lets the action use and change the policy that is the call's first argument.
template <class Action>
auto with_policy(Call& call, const Action& action) {
  const Address next_resize = call.address(0) + offsetof(Policy, _M_next_resize);
  Policy policy(static_cast<float>(to_real(call.memory.load_number(call.address(0), sizeof(float)), 32)));
  if (!(policy.max_load_factor() > 0)) call.memory.give_up("a load factor that is not positive is not modelled");
  policy._M_reset(call.memory.load_number(next_resize, pointer_size));
  const auto result = action(policy);
  call.memory.store(next_resize, Value::number(policy._M_state()), pointer_size);
  return result;
}

Modelled next_bucket_count(Call& call) {
  return Value::number(with_policy(call, [&](const Policy& policy) { return policy._M_next_bkt(call.number(1)); }));
}

Modelled need_rehash(Call& call) {
  const auto [is_due, buckets] = with_policy(call, [&](const Policy& policy) {
    return policy._M_need_rehash(call.number(1), call.number(2), call.number(3));
  });
  return call.pair_of(is_due, buckets, pointer_size);
}

Modelled hash_bytes(Call& call) {
  std::string bytes;
  for (const std::uint64_t size = call.number(1); bytes.size() < size; ++call.memory.context.steps) {
    bytes += static_cast<char>(call.memory.load_number(call.address(0) + std::ssize(bytes), 1));
  }
  return Value::number(std::_Hash_bytes(bytes.data(), bytes.size(), call.number(2)));
}

constexpr auto hash_rows = std::to_array<Model>({
    {"std::__detail::_Prime_rehash_policy::_M_next_bkt", next_bucket_count},
    {"std::__detail::_Prime_rehash_policy::_M_need_rehash", need_rehash},
    {"std::_Hash_bytes", hash_bytes},
});

}  // namespace

std::span<const Model> hash_models() { return hash_rows; }

}  // namespace shuffleproof::c
