// All that a server keeps, in one SQLite file. Nothing else knows SQL.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mobwright/net.hpp"

struct sqlite3;

namespace mobwright::server {

/// What a token lets its bearer be.
struct Pass {
    std::string name{};
    bool viewer = false;
};

/// Whether it is a file of SQLite's, as a server's is. A pipe is not, and is left unread.
bool is_database(const std::filesystem::path& file);

class Store {
public:
    /// It makes the file if there is none.
    static Result<Store> open(const std::filesystem::path& file);

    /// The pages of the last commit, even while a server holds the file. It changes neither the file nor its log.
    static Result<std::vector<Page>> read(const std::filesystem::path& file);

    /// Keeps any other server from the world, until this store is closed or its process ends.
    Result<> hold();

    [[nodiscard]] Result<std::vector<Page>> pages() const;
    /// All or none, and on the disk when it returns.
    Result<> write(std::span<const Page> pages);

    /// Tidying deletes the pages that have been replaced, and moves the write-ahead log into the file.
    [[nodiscard]] bool is_untidy() const;
    Result<> tidy();

    /// Each replaces any earlier token of its name.
    Result<> add_tokens(std::span<const std::pair<std::string, Pass>> by_hash);
    /// Whether there was one.
    Result<bool> revoke(const std::string& name);
    [[nodiscard]] Result<std::optional<Pass>> pass_of(const std::string& hash) const;

    /// With its write-ahead log.
    [[nodiscard]] std::uintmax_t bytes_on_disk() const;

private:
    struct Closer {
        void operator()(sqlite3* database) const;
    };
    using Connection = std::unique_ptr<sqlite3, Closer>;

    Result<> prepare_schema();
    [[nodiscard]] Result<> check_schema() const;
    template <class Work>
    Result<> transact(Work work);
    [[nodiscard]] Error failure() const;

    std::filesystem::path file_;
    bool only_reads_ = false;
    Connection lock_;
    Connection database_;
    std::optional<std::uint32_t> tidied_at_;
};

}  // namespace mobwright::server
