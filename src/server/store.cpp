#include "server/store.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>

#include "load/files.hpp"

namespace mobwright::server {
namespace {

constexpr std::int64_t application_id = 0x4D6F'6257;  // "MobW"
constexpr std::int64_t schema_version = 1;

constexpr const char* schema = R"(
CREATE TABLE pages (id INTEGER PRIMARY KEY, shelf TEXT NOT NULL, whole INTEGER NOT NULL, bytes BLOB NOT NULL);
CREATE TABLE tokens (name TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, viewer INTEGER NOT NULL);
)";

constexpr const char* read_marks = R"(
SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version
)";

/// With a write-ahead log, a commit is durable only if `synchronous` is FULL. Some builds of SQLite would write zeros
/// over every page that is freed.
constexpr const char* settings = R"(
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; PRAGMA cache_size = -16384;
PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 16777216;
)";

/// A tick only appends, since an index or a deletion would have it write all over the file.
constexpr const char* drop_replaced_pages = R"(
DELETE FROM pages WHERE id IN (
    SELECT id FROM pages JOIN (SELECT shelf, max(id) AS latest FROM pages WHERE whole GROUP BY shelf) USING (shelf)
    WHERE id < latest OR length(bytes) = 0)
)";

/// In SQLite's pages. It comes well before the checkpoint that a commit would make by itself.
constexpr std::uint32_t log_worth_tidying = 1000;

constexpr int milliseconds_to_wait = 5000;

bool run(sqlite3* database, const char* sql) {
    return sqlite3_exec(database, sql, nullptr, nullptr, nullptr) == SQLITE_OK;
}

/// Since the connection was opened. It wraps.
std::uint32_t pages_logged(sqlite3* database) {
    int pages = 0;
    int unused = 0;
    sqlite3_db_status(database, SQLITE_DBSTATUS_CACHE_WRITE, &pages, &unused, 0);
    return static_cast<std::uint32_t>(pages);
}

/// What is bound must last until the statement has run.
class Statement {
public:
    Statement(sqlite3* database, const char* sql) { sqlite3_prepare_v2(database, sql, -1, &statement_, nullptr); }
    Statement(const Statement&) = delete;
    Statement& operator=(const Statement&) = delete;
    ~Statement() { sqlite3_finalize(statement_); }

    template <class... Values>
    Statement& with(const Values&... values) {
        sqlite3_reset(statement_);
        int position = 0;
        bound_ = statement_ != nullptr && ((bind(++position, values) == SQLITE_OK) && ...);
        return *this;
    }

    /// Whether there is another row.
    bool next() {
        outcome_ = bound_ ? sqlite3_step(statement_) : SQLITE_ERROR;
        return outcome_ == SQLITE_ROW;
    }
    [[nodiscard]] bool failed() const { return outcome_ != SQLITE_ROW && outcome_ != SQLITE_DONE; }
    bool run() { return !next() && !failed(); }

    [[nodiscard]] std::int64_t whole(int column) const { return sqlite3_column_int64(statement_, column); }

    template <class Bytes>
    [[nodiscard]] Bytes bytes(int column) const {
        const auto* first = static_cast<const typename Bytes::value_type*>(sqlite3_column_blob(statement_, column));
        return Bytes(first, first + sqlite3_column_bytes(statement_, column));
    }

private:
    int bind(int at, const std::string& text) {
        return sqlite3_bind_text64(statement_, at, text.data(), text.size(), nullptr, SQLITE_UTF8);
    }
    int bind(int at, const std::vector<std::byte>& bytes) {
        if (bytes.empty()) return sqlite3_bind_zeroblob(statement_, at, 0);
        return sqlite3_bind_blob64(statement_, at, bytes.data(), bytes.size(), nullptr);
    }
    int bind(int at, bool flag) { return sqlite3_bind_int(statement_, at, flag ? 1 : 0); }

    sqlite3_stmt* statement_ = nullptr;
    bool bound_ = true;
    int outcome_ = SQLITE_DONE;
};

Error not_a_world(const std::filesystem::path& file) {
    return load::file_error(file, "wrong_format", "this is not a Mobwright server's world", "check the path");
}

/// A whole path cannot be taken for a URI or for ":memory:", and names one file however it was reached.
std::filesystem::path whole_path(const std::filesystem::path& file, std::string_view suffix = {}) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored) += suffix;
}

sqlite3* connect(const std::filesystem::path& file, std::string_view suffix = {}) {
    sqlite3* database = nullptr;
    sqlite3_open_v2(load::to_text(whole_path(file, suffix)).c_str(), &database,
                    SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    return database;
}

/// Even a reader makes a log beside a file that has none, unless it is told that the file will not change.
sqlite3* connect_to_read(const std::filesystem::path& file, bool at_rest) {
    std::string uri = "file:";
    for (const char sign : load::to_text(whole_path(file)))
        uri += fmt::format("%{:02x}", static_cast<unsigned char>(sign));
    if (at_rest) uri += "?immutable=1";
    sqlite3* database = nullptr;
    sqlite3_open_v2(uri.c_str(), &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
    return database;
}

}  // namespace

bool is_database(const std::filesystem::path& file) {
    constexpr std::string_view magic = "SQLite format 3";
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown)) return false;
    std::string opening(magic.size(), ' ');
    std::ifstream(file, std::ios::binary).read(opening.data(), std::ssize(opening));
    return opening == magic;
}

void Store::Closer::operator()(sqlite3* database) const { sqlite3_close(database); }

Error Store::failure() const {
    const int code = sqlite3_errcode(database_.get());
    if (code == SQLITE_NOTADB) return not_a_world(file_);
    const std::string why = sqlite3_errmsg(database_.get());
    if (code == SQLITE_CORRUPT)
        return load::file_error(file_, "damaged", "this world is damaged: " + why, "use another copy");
    if (only_reads_) {
        return load::file_error(file_, "unreadable", "the world cannot be read: " + why,
                                "try again, or copy it with its -wal file to a folder that you can write");
    }
    return load::file_error(file_, "unwritable", "the world cannot be stored: " + why,
                            "check that its folder is there, can be written and has room");
}

template <class Work>
Result<> Store::transact(Work work) {
    if (run(database_.get(), "BEGIN IMMEDIATE") && work() && run(database_.get(), "COMMIT")) return {};
    const Error error = failure();
    run(database_.get(), "ROLLBACK");
    return error;
}

Result<> Store::check_schema() const {
    Statement marks(database_.get(), read_marks);
    if (!marks.next()) return failure();
    if (marks.whole(0) != application_id) return not_a_world(file_);
    if (marks.whole(1) <= schema_version) return {};
    return load::file_error(
        file_, "newer_format",
        fmt::format("this world has schema {}, and this release reads up to {}", marks.whole(1), schema_version),
        "open it with a newer Mobwright");
}

Result<> Store::prepare_schema() {
    const Result<> prepared = transact([&] {
        Statement marks(database_.get(), read_marks);
        if (!marks.next()) return false;
        const bool blank = marks.whole(0) == 0 && marks.whole(1) == 0 && marks.whole(2) == 0;
        const std::string stamp =
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, schema_version);
        return marks.run() && (!blank || (run(database_.get(), schema) && run(database_.get(), stamp.c_str())));
    });
    if (!prepared) return prepared.error();
    if (Result<> known = check_schema(); !known) return known;
    return run(database_.get(), settings) ? Result<>{} : failure();
}

Result<Store> Store::open(const std::filesystem::path& file) {
    Store store;
    store.file_ = file;
    store.database_.reset(connect(file));
    if (sqlite3_errcode(store.database_.get()) != SQLITE_OK) return store.failure();
    sqlite3_busy_timeout(store.database_.get(), milliseconds_to_wait);
    if (const Result<> prepared = store.prepare_schema(); !prepared) return prepared.error();
    return store;
}

Result<std::vector<Page>> Store::read(const std::filesystem::path& file) {
    std::error_code unknown;
    const auto last_written = std::filesystem::last_write_time(file, unknown);
    const bool at_rest = !std::filesystem::exists(whole_path(file, "-wal"), unknown);
    Store store;
    store.file_ = file;
    store.only_reads_ = true;
    store.database_.reset(connect_to_read(file, at_rest));
    if (sqlite3_errcode(store.database_.get()) != SQLITE_OK) return store.failure();
    sqlite3_busy_timeout(store.database_.get(), milliseconds_to_wait);
    const Result<> known = store.check_schema();
    Result<std::vector<Page>> pages = known ? store.pages() : known.error();
    // A file at rest is read with no lock.
    if (at_rest && std::filesystem::last_write_time(file, unknown) != last_written)
        return load::file_error(file, "in_use", "a server began to write this world while it was read", "try again");
    return pages;
}

Result<> Store::hold() {
    // The lock is on a file of its own, so that tokens can be made while the server runs.
    lock_.reset(connect(file_, "-lock"));
    if (run(lock_.get(), "PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")) return {};
    if (sqlite3_errcode(lock_.get()) == SQLITE_BUSY)
        return load::file_error(file_, "in_use", "another server holds this world",
                                "stop that one, or choose another file with --world");
    return load::file_error(file_, "unwritable",
                            fmt::format("the world cannot be locked: {}", sqlite3_errmsg(lock_.get())),
                            "check that its folder can be written");
}

Result<std::vector<Page>> Store::pages() const {
    std::vector<Page> pages;
    Statement rows(database_.get(), "SELECT shelf, bytes, whole FROM pages ORDER BY id");
    while (rows.next())
        pages.push_back({rows.bytes<std::string>(0), rows.bytes<std::vector<std::byte>>(1), rows.whole(2) != 0});
    if (rows.failed()) return failure();
    return pages;
}

Result<> Store::write(std::span<const Page> pages) {
    if (pages.empty()) return {};
    return transact([&] {
        Statement add(database_.get(), "INSERT INTO pages (shelf, whole, bytes) VALUES (?, ?, ?)");
        return std::ranges::all_of(
            pages, [&](const Page& page) { return add.with(page.shelf, page.whole, page.bytes).run(); });
    });
}

bool Store::is_untidy() const {
    return !tidied_at_ || pages_logged(database_.get()) - *tidied_at_ >= log_worth_tidying;
}

Result<> Store::tidy() {
    if (Result<> done = transact([&] { return run(database_.get(), drop_replaced_pages); }); !done) return done;
    tidied_at_ = pages_logged(database_.get());
    const int outcome = sqlite3_wal_checkpoint(database_.get(), nullptr);
    return outcome == SQLITE_OK || outcome == SQLITE_BUSY ? Result<>{} : failure();
}

Result<> Store::add_tokens(std::span<const std::pair<std::string, Pass>> by_hash) {
    return transact([&] {
        Statement add(database_.get(), "INSERT OR REPLACE INTO tokens (name, hash, viewer) VALUES (?, ?, ?)");
        for (const auto& [hash, pass] : by_hash) {
            if (!add.with(pass.name, hash, pass.viewer).run()) return false;
        }
        return true;
    });
}

Result<bool> Store::revoke(const std::string& name) {
    if (!Statement(database_.get(), "DELETE FROM tokens WHERE name = ?").with(name).run()) return failure();
    return sqlite3_changes(database_.get()) > 0;
}

Result<std::optional<Pass>> Store::pass_of(const std::string& hash) const {
    Statement row(database_.get(), "SELECT name, viewer FROM tokens WHERE hash = ?");
    if (row.with(hash).next()) return std::optional(Pass{row.bytes<std::string>(0), row.whole(1) != 0});
    if (row.failed()) return failure();
    return std::optional<Pass>();
}

std::uintmax_t Store::bytes_on_disk() const {
    std::uintmax_t total = 0;
    for (const char* suffix : {"", "-wal"}) {
        std::error_code missing;
        const std::uintmax_t size = std::filesystem::file_size(std::filesystem::path(file_) += suffix, missing);
        total += missing ? 0 : size;
    }
    return total;
}

}  // namespace mobwright::server
