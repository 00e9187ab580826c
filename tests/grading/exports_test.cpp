// Classes as they are exported and as they are handed in: nobody goes missing, and nobody reaches another's files.
#include "tests/grading/classroom.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("each entry has a row, and what tools leave has none") {
  const Classroom room;
  room.hand_in("a.py", fair_python);
  room.hand_in("b/deep/down/deck.py.txt", naive_python);
  room.hand_in("c.pdf", "%PDF-1.4");
  room.hand_in("d/.git/hooks/shuffle.py", fair_python);
  room.hand_in("d/node_modules/shuffle/index.py", fair_python);
  room.hand_in("e/Shuffle.cs", "class Shuffle {}");
  room.hand_in("f/hello.py", "print('hello')\n");
  room.hand_in("g.txt", "for i = n - 1 downto 1 { swap a[i], a[random(0, i)] }");
  room.hand_in("h.txt", "My shuffle is not finished.");
  room.hand_in(".i.py", fair_python);
  for (const char* clutter : {".DS_Store", "._a.py", "__MACOSX/._a.py"}) room.hand_in(clutter, "");
  const Grades grades = room.grade();
  CHECK(verdicts_of(grades) ==
        ".i.py=uniform a.py=uniform b=biased c.pdf=error d=error e=error f=error g.txt=uniform h.txt=error");
  CHECK(grades.at("b").file == "deep/down/deck.py.txt");
  CHECK(contains(grades.at("d").feedback, "holds .git and node_modules"));
  CHECK(contains(grades.at("e").feedback, "holds Shuffle.cs"));
  CHECK(contains(grades.at("f").feedback, "holds hello.py"));
}

TEST_CASE("UTF-16 is read in either byte order") {
  const Classroom room;
  room.write("plain.py", "# größer\r\n" + fair_python);
  room.prepare(R"(mkdir class && (printf '\xff\xfe'; iconv -f UTF-8 -t UTF-16LE plain.py) > class/little.py &&
                  (printf '\xfe\xff'; iconv -f UTF-8 -t UTF-16BE plain.py) > class/big.py)");
  CHECK(verdicts_of(room.grade()) == "big.py=uniform little.py=uniform");
  CHECK(room.shell_here("shuffleproof check class/little.py -n 3").status == 0);
}

TEST_CASE("a class in a zip gets the grades of its folder") {
  const Classroom room;
  room.write("work/deck.py", naive_python);
  room.hand_in("Étudiant, Un_101_assignsubmission_file_/deck.py", fair_python);
  room.prepare(R"(mkdir class/empty && zip -qr inner.zip work && zip -q class/nested.zip inner.zip &&
                  tar czf class/packed.tar.gz ./work && zip -qr wrapped.zip class && tar cJf class.tar.xz -C class . &&
                  cd class && zip -qr ../flat.zip .)");
  const Grades grades = room.grade();
  CHECK(verdicts_of(grades) ==
        "empty=error nested.zip=biased packed.tar.gz=biased Étudiant, Un_101_assignsubmission_file_=uniform");
  CHECK(contains(grades.at("empty").feedback, "is empty"));
  CHECK(grades.at("nested.zip").file == "inner.zip/work/deck.py");
  const auto table_of = [&](const std::string& name) {
    return room.shell_here("LC_ALL=C shuffleproof grade -n 3 " + name).out;
  };
  for (const char* name : {"flat.zip", "wrapped.zip", "class.tar.xz"}) CHECK(table_of(name) == table_of("class"));
}

TEST_CASE("the files of students may take turns in a class's zip") {
  const Classroom room;
  for (const std::string student : {"a", "b"}) {
    room.write(student + "/deck.py", "from size import choices\n" + python_shuffle("choices(i, n)"));
    room.write(student + "/size.py",
               "def choices(i, n):\n    return " + std::string(student == "a" ? "i + 1\n" : "n\n"));
  }
  room.prepare("zip -q class.zip b/deck.py a/deck.py b/size.py a/size.py");
  CHECK(verdicts_of(room.grade("class.zip --threads 1")) == "a=uniform b=biased");
}

TEST_CASE("the files that Canvas gives one student are judged together, and no others are") {
  const Classroom room;
  const std::string deck = "from size import choices\n" + python_shuffle("choices(i)");
  room.hand_in("studenta_101_5001_deck-1.py", deck);
  room.hand_in("studenta_LATE_101_5002_size.py", "def choices(i):\n    return i + 1\n");
  room.hand_in("studentb_102_5003_deck.py", deck);
  room.hand_in("cs_101_1001_deck.py", fair_python);
  room.hand_in("cs_101_1002_deck.py", naive_python);
  const Grades grades = room.grade();
  CHECK(verdicts_of(grades) ==
        "cs_101_1001_deck.py=uniform cs_101_1002_deck.py=biased studenta_101_5001_deck-1.py=uniform "
        "studenta_LATE_101_5002_size.py=uniform studentb_102_5003_deck.py=undecided");
  CHECK(grades.at("studenta_LATE_101_5002_size.py").file == "studenta_101_5001_deck-1.py");
}

TEST_CASE("names that a course lays down do not make one student of several") {
  const Classroom room;
  room.hand_in("hw_2024_1001_a.py", fair_python);
  room.hand_in("hw_2024_1002_b.py", "print(1)\n");
  room.hand_in("cs_101_1000_0.py", fair_python);
  for (const char* name : {"1001_1", "1002_2", "1003_3", "1004_4"})
    room.hand_in(std::string("cs_101_") + name + ".py", "print(1)\n");
  for (const auto& [name, row] : room.grade())
    CHECK(row.verdict == (name == "hw_2024_1001_a.py" || name == "cs_101_1000_0.py" ? "uniform" : "error"));
}

TEST_CASE("a bad archive costs only its own row") {
  const Classroom room;
  room.write("deck.py", fair_python);
  room.hand_in("text.zip", "not a zip");
  room.prepare(R"(zip -q class/good.zip deck.py && head -c 90 class/good.zip > class/cut.zip &&
                  zip -qP password class/locked.zip deck.py && truncate -s 20M huge.py && zip -q class/huge.zip huge.py &&
                  cp class/good.zip 0.zip && for k in 1 2 3 4; do zip -q $k.zip $((k - 1)).zip; done &&
                  cp 4.zip class/deep.zip &&
                  for k in $(seq 300); do truncate -s 1M $k.c; done && zip -q1 class/bomb.zip *.c)");
  const Grades grades = room.grade();
  CHECK(verdicts_of(grades) ==
        "bomb.zip=undecided cut.zip=error deep.zip=undecided good.zip=uniform huge.zip=undecided locked.zip=error "
        "text.zip=error");
  CHECK(contains(grades.at("locked.zip").feedback, "password"));
  CHECK(contains(grades.at("cut.zip").feedback, "damaged"));
  CHECK(contains(grades.at("bomb.zip").feedback, "more than 256"));
  CHECK(room.shell_here("shuffleproof grade class/cut.zip").status == 2);
}

TEST_CASE("no link, import or include leads to another's work") {
  const Classroom room;
  room.hand_in("a/deck.py", fair_python);
  room.hand_in("a/deck.h", "#include <stdlib.h>\nint partner(int i) { return rand() % (i + 1); }\n");
  room.hand_in("helper.py", "import random\ndef partner(i):\n    return random.randint(0, i)\n");
  room.hand_in("importer.py",
               "from helper import partner\ndef shuffle(a):\n    for i in range(1, len(a)):\n"
               "        j = partner(i)\n        a[i], a[j] = a[j], a[i]\n");
  room.hand_in("includer/deck.c",
               "#include \"../a/deck.h\"\nvoid shuffle(int a[], int n) {\n"
               "  for (int i = 1; i < n; i++) { int j = partner(i), t = a[i]; a[i] = a[j]; a[j] = t; }\n}\n");
  room.prepare(R"(cd class && mkdir inner && ln -s ../a/deck.py inner/deck.py && ln -s a folder && mkfifo pipe.py &&
                  zip -qy zipped.zip inner/deck.py)");
  const Grades grades = room.grade();
  for (const auto& entry : grades)
    CHECK_MESSAGE((entry.second.verdict == "uniform") == (entry.first == "a"), entry.first);
  for (const char* name : {"inner", "folder", "pipe.py", "zipped.zip"})
    CHECK(contains(grades.at(name).feedback, "is a link or a device"));
}

TEST_CASE("--one takes a folder, a zip or a file as one submission") {
  const Classroom room;
  room.hand_in("deck.py", fair_python);
  room.hand_in("report.pdf", "%PDF-1.4");
  room.prepare("zip -qr work.zip class");
  CHECK(verdicts_of(room.grade("--one class/")) == "class=uniform");
  CHECK(verdicts_of(room.grade("--one work.zip")) == "work.zip=uniform");
  CHECK(verdicts_of(room.grade("--one class/deck.py")) == "deck.py=uniform");
}

TEST_CASE("earlier grades in the folder are replaced, and nobody's work is") {
  const Classroom room;
  room.hand_in("a.py", fair_python);
  room.hand_in("b/data.csv", "1,2\n");
  for (int run = 0; run < 2; ++run) room.prepare("shuffleproof grade class -n 3 -o class/grades.csv");
  CHECK(room.shell_here("cut -d, -f1 class/grades.csv").out == "submission\na.py\nb\n");
  for (const std::string work : {"class/a.py", "class/b/data.csv"}) {
    const std::string before = room.read(work);
    CHECK(room.shell_here("shuffleproof grade class --format csv -o " + work).status == 2);
    CHECK(room.read(work) == before);
  }
}

}  // namespace
}  // namespace shuffleproof::testing
