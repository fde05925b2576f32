// Writing a file so that a crash or a full disk leaves the old one whole.
#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

#include "load/files.hpp"
#include "mobwright/load.hpp"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace mobwright {
namespace {

namespace fs = std::filesystem;

struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Close>;

#ifdef _WIN32
File open_to_append(const fs::path& path) { return File{_wfopen(path.c_str(), L"ab")}; }

/// Not through fopen, because msvcrt.dll, which MinGW links, does not have the mode "x".
File open_new(const fs::path& path) {
    const int handle = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (handle < 0) return {};
    File file{_fdopen(handle, "wb")};
    if (!file) _close(handle);
    return file;
}

bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }
bool is_writable(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }
void sync_folder(const fs::path&) {}
bool claim(std::FILE*, const fs::path&) { return true; }
void remove_if_abandoned(const fs::path&) {}
constexpr bool renames_open_files = false;
#else
File open_to_append(const fs::path& path) { return File{std::fopen(path.c_str(), "ab")}; }
File open_new(const fs::path& path) { return File{std::fopen(path.c_str(), "wbx")}; }
bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }
bool is_writable(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

/// Makes a rename last. Some file systems cannot, and the file is in place by now, so a failure is not reported.
void sync_folder(const fs::path& folder) {
    const int handle = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (handle < 0) return;
    fsync(handle);
    close(handle);
}

bool is_named(int handle, const fs::path& path) {
    struct stat opened{};
    struct stat named{};
    return fstat(handle, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

/// A writer holds a lock on its draft for as long as it lives. It fails if another has just taken the new draft for an
/// abandoned one. On a disk with no locks, none is ever taken for that.
bool claim(std::FILE* file, const fs::path& path) {
    if (flock(fileno(file), LOCK_EX | LOCK_NB) != 0) return errno != EWOULDBLOCK;
    return is_named(fileno(file), path);
}

void remove_if_abandoned(const fs::path& path) {
    const int handle = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (handle < 0) return;
    if (flock(handle, LOCK_EX | LOCK_NB) == 0 && is_named(handle, path)) unlink(path.c_str());
    close(handle);
}

constexpr bool renames_open_files = true;
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

fs::path folder_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

/// Whether the path stands for a file that some process holds open, as /dev/stdout does.
bool is_descriptor(const fs::path& path) {
    std::error_code unknown;
    const std::string folder = load::to_text(fs::canonical(folder_of(path), unknown));
    return folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
}

/// Follows symbolic links, to a file that need not exist yet. A loop is left for the system to refuse.
fs::path follow(fs::path path) {
    constexpr int most_links = 64;
    std::error_code unknown;
    for (int link = 0; link < most_links && !is_descriptor(path) && fs::is_symlink(path, unknown); ++link) {
        path = path.parent_path() / fs::read_symlink(path, unknown);
    }
    return path;
}

bool put(std::FILE* file, std::span<const std::byte> bytes) {
    return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
           std::fflush(file) == 0;
}

std::error_code append(const fs::path& path, std::span<const std::byte> bytes) {
    const File file = open_to_append(path);
    return file && put(file.get(), bytes) ? std::error_code{} : last_error();
}

/// A file that is being written, under a hidden name.
struct Unfinished {
    File file{};
    fs::path path{};
    std::error_code failure{};
};

/// Takes the folder's first free name. So what a killed writer leaves is cleared away by the next.
Unfinished begin_in(const fs::path& folder) {
    constexpr int most_writers = 10'000;
    for (int number = 0; number < most_writers; ++number) {
        const fs::path path = folder / (".mobwright-" + std::to_string(number) + ".tmp");
        remove_if_abandoned(path);
        File file = open_new(path);
        if (!file && errno != EEXIST) return {.failure = last_error()};
        if (file && claim(file.get(), path)) return {std::move(file), path};
    }
    return {.failure = std::make_error_code(std::errc::file_exists)};
}

std::error_code replace(const fs::path& path, fs::file_status old, std::span<const std::byte> bytes) {
    if (fs::exists(old) && !is_writable(path)) return last_error();
    auto [file, draft, failure] = begin_in(folder_of(path));
    if (failure) return failure;

    // The mode goes on before the bytes, so that a private file is never open to others. Not every disk has modes.
    std::error_code ignored;
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);

    if (!put(file.get(), bytes) || !sync_file(file.get())) failure = last_error();
    if (!renames_open_files) file.reset();
    if (!failure) fs::rename(draft, path, failure);
    if (failure) {
        fs::remove(draft, ignored);
    } else {
        sync_folder(folder_of(path));
    }
    return failure;
}

std::error_code write_to(const fs::path& path, std::span<const std::byte> bytes) {
    std::error_code failure;
    const fs::file_status old = fs::status(path, failure);
    if (!fs::status_known(old)) return failure;
    if (fs::is_directory(old)) return std::make_error_code(std::errc::is_a_directory);
    return fs::is_other(old) || is_descriptor(path) ? append(path, bytes) : replace(path, old, bytes);
}

std::string remedy(std::error_code failure) {
    if (failure == std::errc::no_such_file_or_directory) return "make its folder first";
    if (failure == std::errc::is_a_directory) return "name a file in that folder";
    if (failure == std::errc::no_space_on_device || failure == std::errc::file_too_large)
        return "make room on the disk; any older file is unchanged";
    return "check the path and its permissions; any older file is unchanged";
}

}  // namespace

std::error_code load::try_writing_in(const fs::path& folder) {
    Unfinished trial = begin_in(folder);
    if (!renames_open_files) trial.file.reset();
    std::error_code ignored;
    if (!trial.failure) fs::remove(trial.path, ignored);
    return trial.failure;
}

Result<> write_file(const fs::path& path, std::span<const std::byte> bytes) {
    const std::error_code failure = write_to(follow(path), bytes);
    if (!failure) return {};
    return Error{{{.code = "unwritable",
                   .message = "cannot write this file: " + failure.message(),
                   .hint = remedy(failure),
                   .file = load::to_text(path)}}};
}

}  // namespace mobwright
