// The classes of a Tiled project.
#include <algorithm>
#include <system_error>

#include "load/files.hpp"
#include "load/tiled/properties.hpp"

namespace mobwright::load::tiled {
namespace {

namespace fs = std::filesystem;
using content::Node;
using content::NodeType;

/// The name of the folder's first project, or nothing.
fs::path project_in(const fs::path& folder) {
    fs::path first;
    std::error_code problem;
    for (fs::directory_iterator entry(folder / ".", problem); entry != fs::directory_iterator{};
         entry.increment(problem)) {
        const fs::path name = entry->path().filename();
        const bool is_hidden = to_text(name).starts_with('.');
        if (!is_hidden && has_extension(name, ".tiled-project") && (first.empty() || name < first)) first = name;
    }
    return first;
}

/// How many folders up `top` is; 0 if it is not above.
std::ptrdiff_t steps_between(const fs::path& folder, const fs::path& top) {
    const fs::path below =
        top.empty() ? "" : (folder / "").lexically_normal().lexically_relative((top / "").lexically_normal());
    const auto is_folder = [](const fs::path& part) { return !part.empty() && part != "."; };
    return below.empty() || *below.begin() == ".." ? 0 : std::count_if(below.begin(), below.end(), is_folder);
}

/// The path of the nearest project from the folder, which need not exist; or nothing.
fs::path project_above(fs::path folder, std::ptrdiff_t steps) {
    fs::path up;
    for (std::ptrdiff_t step = 0; step <= steps; ++step, up /= "..", folder = folder.parent_path()) {
        if (const fs::path name = project_in(folder); !name.empty()) return up / name;
    }
    return {};
}

/// In JSON a member has no type of its own, so only its class can tell a reference from a number.
void mark_references(Node& table, const Node& members) {
    for (Node& given : table.children) {
        const Node* member = members.find(given.key);
        if (member == nullptr) continue;
        if (member->type == NodeType::object && given.type == NodeType::number) given.type = NodeType::object;
        if (member->type == NodeType::table && given.type == NodeType::table) mark_references(given, *member);
    }
}

/// Tiled has no way to leave a member without a default, so an empty text is taken as none.
bool is_blank(const Node& member) { return member.type == NodeType::text && member.text.empty(); }

}  // namespace

void Classes::find_project() {
    sought_ = true;
    const maps::Address& map = map_.file().address;
    const std::ptrdiff_t steps = steps_between(map.path.parent_path(), top_);
    for (const fs::path& folder : map_.reading().folders_of(map)) {
        const fs::path found = project_above(folder, steps);
        if (found.empty()) continue;
        project_ = map_.read(to_text(found), "project");
        break;
    }
    if (!project_) return;
    for (const Element& each : project_->root.children) classes_.emplace(each.get("name"), Class{.unread = &each});
}

void Classes::complete(const Scope& scope, const std::string& name, Node& table) {
    if (name.empty()) return;
    if (!sought_) find_project();
    const auto found = classes_.find(name);
    if (found == classes_.end() || !project_) return;
    Node& members = found->second.members;
    if (const Element* element = std::exchange(found->second.unread, nullptr)) {
        const Scope inner = map_.on(project_->file).within("class " + quote(name));
        if (depth_ == maps::deepest_nesting)
            return inner.error(*element, "it passes the limit of 48 levels of nesting");
        ++depth_;
        members = read_properties(inner, *element, *this);
        --depth_;
        std::erase_if(members.children, is_blank);
    }
    if (!scope.afford(table.span, maps::Stock::values, maps::weight_of(members))) return;
    mark_references(table, members);
    underlay(table, members);
}

}  // namespace mobwright::load::tiled
