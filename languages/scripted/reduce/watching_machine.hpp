// A CallMachine that notes which cells each run reads and writes. watched_cells.hpp says what the cells are.
//
// When a state is loaded its cells are concealed, so no read can be missed. A cell that no longer has its own marker at
// the next draw has been written. A marker that has moved, as in a list that has shifted, has been read too.
#pragma once

#include <deque>
#include <memory>

#include "languages/scripted/reduce/reductions.hpp"
#include "languages/scripted/reduce/watched_cells.hpp"

namespace shuffleproof::scripted {

// Lists in which each number that is put stands in for a card. See index_lists.hpp.
struct IndexLists {
  std::set<ObjectId> lists;  // as they are numbered before the first draw
  std::int64_t first = 0;    // the number that stands for card 0
};

// In place of a state, or of the size of a result, it reports the number of the run, for `take_run`.
class WatchingMachine final : public CallMachine, Observer {
 public:
  WatchingMachine(const SizedCall& call, IndexLists index_lists);

  void resume_from(const WatchedState& state, Outcomes& outcomes);
  // False if it cannot run these values alone. It may have reported some by then.
  bool resume_some_from(const WatchedState& state, std::span<const DrawRun> values, Outcomes& outcomes);
  WatchedRun take_run(std::size_t number);

 private:
  struct Saved {
    std::string bytes;
    std::vector<ObjectName> names;  // of the objects that are newer than the call
  };

  void rewind() override;
  void load(std::string_view state) override;
  void arrive_at_draw() override;
  void arrive_at_end() override;
  void withdraw(const Misguess& wrong) override;

  void reads(Value concealed) override;
  void opens(Value object, bool needs_length) override;
  void looks_up(ObjectId object, Symbol name) override;
  bool names(std::uint32_t card) override;
  std::optional<Value> find(Value list, Value wanted) override;

  std::optional<ObjectName> name_of_object(ObjectId id) const;
  std::vector<ObjectName> name_saved_objects() const;
  void begin_run(const Saved* from);
  void end_run(WatchedRun run);
  void note(Access::Kind kind, CellName name);
  void note_change(CellName name, Value value);
  void note_changes(ObjectId id, ObjectName name);
  std::vector<Value> new_members(ObjectId list, ObjectName name, Members& members);
  void make_indices(ObjectId list);
  void trim_sparse(ObjectId list);

  // Calls `visit(name, value)` for each cell of an object, but for its members.
  template <class Visit>
  static void for_each_cell(Object& object, ObjectName name, const Visit& visit) {
    for (std::uint32_t place = 0; place < object.items.size(); ++place) {
      if (CellNamer::is_cell(&object, object.items[place]))
        visit(name_of_cell(name, CellKind::item, place), object.items[place]);
    }
    for (Field& field : object.fields) {
      if (CellNamer::is_cell(field)) visit(name_of_cell(name, CellKind::field, field.name), field.value);
    }
  }

  // Where the concealed items of a list begin in Interpreter::concealed, and how many it had.
  struct LoadedList {
    std::size_t first = 0;
    std::size_t size = 0;
    bool is_padded = false;  // a sparse one, with holes behind its end
  };

  IndexLists index_lists_;
  std::set<ObjectName> index_names_;
  CellNamer namer_;
  const Saved* given_ = nullptr;  // the state that is being resumed
  std::deque<WatchedRun> runs_;
  std::map<std::string, std::vector<Branch>> branches_;  // of each draw that has been made in full, by its control

  // Of the current run.
  const Saved* from_ = nullptr;  // null before the first draw
  std::vector<Access> accesses_;
  std::vector<CellName> concealed_names_;
  std::vector<LoadedList> loaded_lists_;  // by name
};

}  // namespace shuffleproof::scripted
