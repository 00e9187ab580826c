// The sort of all three languages: TimSort, which takes the run at the front and then inserts by bisection. A list of
// `split` items or more it would cut into runs and merge. That gives the same order if the comparison is a consistent
// one, so this is then checked. `values`, if not null, is moved along with `keys`.
function timsort(keys, values, isLess, split) {
  const size = primitive.size(keys);
  if (size < 2 || primitive.is_sorted_by_observer(keys, values, isLess)) return;
  const outer = primitive.sorting(size < split ? 1 : 2);
  const descends = isLess(keys[1], keys[0]);
  // Random keys are sorted alike by any method, and to skip the run makes each insertion independent of the others.
  const isChecked = size >= split || primitive.has_random_keys();
  if (isChecked) primitive.sorting(2);
  let done = 2;
  while (!isChecked && done < size && (isLess(keys[done], keys[done - 1]) ? descends : !descends)) done++;
  for (let from = 1; descends && from < done; from++) {
    primitive.insert(keys, 0, primitive.remove(keys, from));
    if (values !== null) primitive.insert(values, 0, primitive.remove(values, from));
  }
  for (; done < size; done++) {
    let low = 0;
    for (let high = done; low < high; ) {
      const middle = (low + high) >> 1;
      if (isLess(keys[done], keys[middle])) high = middle;
      else low = middle + 1;
    }
    primitive.insert(keys, low, primitive.remove(keys, done));
    if (values !== null) primitive.insert(values, low, primitive.remove(values, done));
  }
  for (let later = 1; isChecked && later < size; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      if (isLess(keys[later], keys[earlier])) primitive.unmodelled("a long sort whose comparison is not consistent");
    }
  }
  primitive.sorting(outer);
}
