#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/option_values.hpp"
#include "cli/parameters.hpp"
#include "support/errors.hpp"

namespace shuffleproof {
namespace {

enum class Shuffles { none, one, many };
enum class Sizes { none, one, range, optional_one, optional_open_range };

class OptionReader;

struct Command {
  const char* name;
  const char* purpose;
  ExitStatus (*run)(const Invocation&, Output&);
  Shuffles shuffles;
  Sizes sizes;
  std::vector<Format> formats;  // the default first
  void (OptionReader::*add_own_options)() = nullptr;
};

// The options of one command.
class OptionReader {
 public:
  OptionReader(CLI::App& app, const Command& command) : app_(app), command_(command) {
    invocation_.command = command.run;
    invocation_.resources = Resources::of_this_machine();
    if (command.shuffles != Shuffles::none) add_shuffles();
    if (command.sizes != Sizes::none) add_sizes();
    if (command.add_own_options != nullptr) (this->*command.add_own_options)();
    if (command.shuffles != Shuffles::none) add_shuffle_options();
    add_common_options();
  }

  Invocation finish() && {
    collect_shuffles();
    check_sizes();
    invocation_.format = choose_format(command_.name, command_.formats, format_name_, invocation_.output_path);
    if (invocation_.blank && (invocation_.format == Format::json || invocation_.format == Format::svg)) {
      throw InputError("--blank makes a table to fill in", "use --format text, csv, markdown or latex");
    }
    return std::move(invocation_);
  }

  void count_options() {
    CLI::Option* summary =
        app_.add_flag("--summary", invocation_.summary, "Only the summary; over a range, a row per n");
    CLI::Option* top =
        number("--top", "K", "Only the K likeliest orders", 1, [this](std::uint64_t k) { invocation_.top = k; });
    top->excludes(summary);
    choice("--sort", "The order of the rows", {"order", "count"}, invocation_.sort);
    choice("--method", "How to count; each gives the same counts", {"auto", "walk", "sweep"}, invocation_.method);
    blank()->excludes(summary);
  }

  void paths_options() {
    value("--to", "ORDER", "Only the paths that end in this order, such as 2,1,3",
          [this](const std::string& text) { invocation_.to_order = read_list("--to", text); });
    blank();
  }

  void trace_options() {
    CLI::Option* draws = value("--draws", "LIST", "Replay these draws, such as 0,1,2",
                               [this](const std::string& text) { invocation_.draws = read_list("--draws", text); });
    number("--seed", "S", "Deal from this seed, the same on every platform", 0, [this](std::uint64_t seed) {
      invocation_.seed = seed;
    })->excludes(draws);
  }

  void draws_options() {
    number("--at-most", "K", "Also the chance that K draws suffice", 0,
           [this](std::uint64_t k) { invocation_.at_most = k; });
  }

  void chance_options() {
    text("--of", "QUESTION", "Such as 'a[0] == 1', 'place(1) < place(2)', fixed-points, inversions or records",
         invocation_.question)
        ->required();
  }

  void check_options() {
    app_.add_flag("-v,--verbose", invocation_.verbose, "Give the whole argument, and every assumption");
    certificate_option();
  }

  void grade_options() {
    text("FOLDER", "", "The class: a folder or zip with a file, folder or zip for each student", invocation_.class_path)
        ->required();
    app_.add_flag("--one", invocation_.is_one_submission, "Take the folder as a single submission");
    value("--points", "P", "The score of a uniform shuffle; by default 1",
          [&points = invocation_.points](const std::string& given) {
            constexpr double most = 1e9;
            if (CLI::detail::lexical_cast(given, points) && points > 0 && points <= most) return;
            refuse_value("--points", given, "this is not a score", "give a number above 0, such as 10 or 2.5");
          });
    text("--starter", "FOLDER", "The code that was handed out; unchanged files of it are not judged",
         invocation_.starter_path);
    check_options();
    add_shuffle_options();
  }

  void divides_options() {
    text("A", "", "The divisor, such as 'n!'", invocation_.divisor)->required();
    text("B", "", "The dividend, such as 'n^n'", invocation_.dividend)->required();
    app_.add_flag("--not", invocation_.negated, "Claim that A does not divide B");
    texts("--set", "NAME=VALUE", "Give a constant its value; k=1..10 makes a claim for each", settings_);
    app_.add_flag("--primes", invocation_.primes_only, "Only the primes of a range with an end");
    app_.add_flag("--table", invocation_.table, "List each n of a range with its remainder");
    certificate_option();
  }

  void verify_options() { texts("FILE", "", "Saved proofs", invocation_.certificates)->allow_extra_args()->required(); }

 private:
  void certificate_option() {
    text("--certificate", "FILE", "Save the proof, for `verify`", invocation_.certificate_path);
  }

  void add_shuffles() {
    named_ = texts("SHUFFLE", "", "A file of code or pseudo-code, or a name from `shuffleproof list`", names_)
                 ->allow_extra_args();
    inline_ = texts("-e", "PROGRAM", "A shuffle in pseudo-code, such as 'swap a[0], a[random(0, 1)]'", programs_);
  }

  void add_sizes() {
    const char* help = command_.sizes == Sizes::range ? "The number of cards, or a range such as 3..9"
                       : command_.sizes == Sizes::optional_open_range
                           ? "One n, a range such as 3..9, or 3.. for every n from 3"
                           : "The number of cards";
    value("-n", "N", help, [this](const std::string& text) { invocation_.sizes = parse_sizes(text); });
  }

  void add_shuffle_options() {
    ShuffleOptions& options = invocation_.shuffle_options;
    texts("--set", "NAME=VALUE", "Give a parameter, field or global its value; k=1..10 makes a run for each",
          settings_);
    number("--rand-max", "R", "Make each draw a rand() % m with RAND_MAX = R", 1,
           [&options](std::uint64_t most) { options.rand_max = most; });
    value("--take", "K", "Judge only the first K positions, or for -K the last K",
          [&options](const std::string& text) { options.take = read_take(text); });
    value("--goal", "GOAL", "What should be equally likely: order, set, derangement or cycle",
          [&options](const std::string& text) { options.goal = read_goal(text); });
    for (CLI::Option* option :
         {text("--function", "NAME", "The function that shuffles, such as Deck::shuffle", options.function),
          text("--deck", "NAME", "The variable that holds the cards", options.deck),
          texts("--random", "'f(k)=0..k-1'", "Take a function as a fair draw from this range", options.fair_draws),
          texts("-I", "FOLDER", "C and C++: look for headers here", options.include_folders),
          texts("-D", "MACRO", "C and C++: define a macro", options.macros),
          text("--std", "STANDARD", "C and C++: the standard, such as c11 or c++14", options.standard)}) {
      option->group("Real code");
    }
  }

  void add_common_options() {
    Resources& resources = invocation_.resources;
    constexpr std::uint64_t most_threads = 1024;
    for (CLI::Option* option :
         {text("--format", "FORMAT", names_of(command_.formats), format_name_),
          text("-o,--output", "FILE", "Write to a file, in the format of its extension", invocation_.output_path),
          value("--threads", "T", "By default, one for each core",
                [&resources](const std::string& text) {
                  resources.threads = static_cast<int>(read_whole_number("--threads", text, 1, most_threads));
                }),
          value("--max-memory", "SIZE", "Such as 4G; by default, three quarters of the machine's",
                [&resources](const std::string& text) {
                  resources.memory_bytes = read_whole_number("--max-memory", text, 1);
                })
              ->transform(CLI::AsSizeValue(false).description("")),
          value("--timeout", "SECONDS", "Give up on an input after this long",
                [this](const std::string& text) { invocation_.timeout_seconds = read_seconds(text); })}) {
      option->group("Output and resources");
    }
  }

  void collect_shuffles() {
    for (const std::string& setting : settings_) read_parameter(setting, invocation_);
    std::size_t names = 0;
    std::size_t programs = 0;
    for (const CLI::Option* option : app_.parse_order()) {
      if (option == named_ && names < names_.size()) invocation_.shuffles.push_back({names_[names++]});
      if (option != inline_ || programs == programs_.size()) continue;
      const std::string name = programs_.size() == 1 ? "inline" : fmt::format("inline {}", programs + 1);
      invocation_.shuffles.push_back({name, programs_[programs++]});
    }
    if (command_.shuffles != Shuffles::none && invocation_.shuffles.empty()) {
      throw InputError(fmt::format("{} needs a shuffle", command_.name),
                       "give a name from `shuffleproof list`, a file, or -e 'program'");
    }
    if (command_.shuffles == Shuffles::one && invocation_.shuffles.size() > 1) {
      throw InputError(fmt::format("{} takes one shuffle", command_.name), "run it once for each");
    }
  }

  void check_sizes() const {
    const std::optional<SizeRange>& sizes = invocation_.sizes;
    if (!sizes) return;
    if (command_.run != run_divides && sizes->first < 1)
      throw InputError("a deck has at least one card", "give -n 1 or more");
    if ((command_.sizes == Sizes::one || command_.sizes == Sizes::optional_one) && sizes->last != sizes->first) {
      throw InputError(fmt::format("{} takes one size, not a range", command_.name),
                       fmt::format("write -n {}", sizes->first));
    }
    if (command_.sizes == Sizes::range && !sizes->last) {
      throw InputError(fmt::format("{} needs a range with an end, such as 3..9", command_.name),
                       "`check` can prove things for every n");
    }
  }

  CLI::Option* value(const std::string& name, const char* placeholder, const std::string& help,
                     const std::function<void(const std::string&)>& read) {
    return app_.add_option_function<std::string>(name, read, help)->type_name(placeholder);
  }
  CLI::Option* number(const char* name, const char* placeholder, const char* help, std::uint64_t least,
                      const std::function<void(std::uint64_t)>& set) {
    return value(name, placeholder, help, [=](const std::string& text) { set(read_whole_number(name, text, least)); });
  }
  CLI::Option* text(const char* name, const char* placeholder, const std::string& help, std::string& target) {
    return value(name, placeholder, help, [&target](const std::string& given) { target = given; });
  }
  // May be repeated, and takes one value each time.
  CLI::Option* texts(const char* name, const char* placeholder, const char* help, std::vector<std::string>& target) {
    return app_.add_option(name, target, help)->type_name(placeholder)->allow_extra_args(false);
  }
  // The names are in the order of the enumerators.
  template <class Enum>
  void choice(const char* name, const char* help, const std::vector<std::string>& names, Enum& target) {
    const std::string listed = CLI::detail::join(names, "|");
    value(name, listed.c_str(), help, [=, &target](const std::string& given) {
      const auto found = std::find(names.begin(), names.end(), CLI::detail::to_lower(given));
      if (found == names.end()) refuse_value(name, given, "there is no such choice", "give one of " + listed);
      target = static_cast<Enum>(found - names.begin());
    });
  }
  CLI::Option* blank() {
    return app_.add_flag("--blank", invocation_.blank, "Leave the answers empty, for a worksheet");
  }

  CLI::App& app_;
  const Command& command_;
  Invocation invocation_;
  std::string format_name_;
  std::vector<std::string> names_;
  std::vector<std::string> programs_;
  std::vector<std::string> settings_;
  const CLI::Option* named_ = nullptr;
  const CLI::Option* inline_ = nullptr;
};

std::vector<Command> commands() {
  using enum Format;
  const std::vector<Format> tables{text, csv, json, markdown, latex};
  const std::vector<Format> tables_and_figure{text, csv, json, markdown, latex, svg};
  const std::vector<Format> tables_and_graders{text, csv, json, markdown, latex, gradescope, junit};
  return {
      {"check", "Is it fair, and why?", run_check, Shuffles::many, Sizes::optional_open_range, tables,
       &OptionReader::check_options},
      {"count", "How many paths lead to each order?", run_count, Shuffles::many, Sizes::range, tables_and_figure,
       &OptionReader::count_options},
      {"paths", "Each way that the draws can fall, and its order", run_paths, Shuffles::one, Sizes::one,
       tables_and_figure, &OptionReader::paths_options},
      {"trace", "One path, step by step", run_trace, Shuffles::one, Sizes::one, tables, &OptionReader::trace_options},
      {"positions", "The chance of each card in each position", run_positions, Shuffles::one, Sizes::one,
       tables_and_figure},
      {"draws", "The expected number of draws", run_draws, Shuffles::many, Sizes::range, tables,
       &OptionReader::draws_options},
      {"chance", "How likely is this, or what is its mean?", run_chance, Shuffles::many, Sizes::range,
       tables_and_figure, &OptionReader::chance_options},
      {"grade", "A score and feedback for each student", run_grade, Shuffles::none, Sizes::optional_open_range,
       tables_and_graders, &OptionReader::grade_options},
      {"divides", "Does A divide B?", run_divides, Shuffles::none, Sizes::optional_open_range, tables,
       &OptionReader::divides_options},
      {"verify", "Is this saved proof right?", run_verify, Shuffles::none, Sizes::none, tables,
       &OptionReader::verify_options},
      {"report", "All of it on one web page", run_report, Shuffles::many, Sizes::optional_one, {html}},
      {"list", "The built-in shuffles", run_list, Shuffles::none, Sizes::none, tables},
      {"show", "One shuffle's program", run_show, Shuffles::one, Sizes::none, {text, json}},
  };
}

}  // namespace

std::optional<Invocation> read_arguments(int count, char** arguments, Output& standard_output) {
  CLI::App app(
      "shuffleproof decides exactly whether a shuffle is fair.\nIt reads pseudo-code, C, C++, Python, Java and "
      "JavaScript.\n",
      "shuffleproof");
  app.set_version_flag("--version", "shuffleproof " SHUFFLEPROOF_VERSION);
  app.footer("Try:  shuffleproof check naive\n      shuffleproof count naive fisher-yates -n 3");
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(32);

  const std::vector<Command> all = commands();
  std::optional<OptionReader> reader;
  for (const Command& command : all) {
    CLI::App* subcommand = app.add_subcommand(command.name, command.purpose)->group("Commands")->footer("");
    if (count > 1 && std::string_view(arguments[1]) == command.name) reader.emplace(*subcommand, command);
  }
  if (!reader && (count < 2 || arguments[1][0] != '-')) {
    throw InputError(
        Problem{.cause = count < 2 ? "no command" : fmt::format("there is no command '{}'", printable(arguments[1])),
                .remedy = "give one of these",
                .excerpt = "\n" + app.help()});
  }
  try {
    app.parse(count, arguments);
  } catch (const CLI::CallForVersion& version) {
    standard_output.print("{}\n", version.what());
    return std::nullopt;
  } catch (const CLI::Success&) {
    standard_output.write(app.help());
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw InputError(printable(error.what()),
                     fmt::format("see `shuffleproof {}--help`", reader ? std::string(arguments[1]) + " " : ""));
  }
  if (!reader) throw InputError("the command comes first", "see `shuffleproof --help`");
  return std::move(*reader).finish();
}

}  // namespace shuffleproof
