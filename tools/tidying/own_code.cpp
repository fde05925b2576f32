// A plug-in for clang-tidy that keeps its checks to our own declarations, in sources and headers alike. Without it they
// spend most of their time in the system's headers, on findings that are then thrown away.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace {

bool is_ours(const clang::Decl& declaration) {
    const clang::SourceLocation place = declaration.getLocation();
    return place.isValid() && !declaration.getASTContext().getSourceManager().isInSystemHeader(place);
}

/// bugprone-forward-declaration-namespace compares a class that is only declared with its namesakes in every header.
class ClassNames {
public:
    void gather(const clang::DeclContext& scope) {
        for (const clang::Decl* member : scope.noload_decls()) {
            if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(member)) {
                gather(*llvm::cast<clang::DeclContext>(member));
            }
            const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(member);
            if (record == nullptr || record->getIdentifier() == nullptr) continue;
            if (!is_ours(*record)) {
                of_the_system_.insert(record->getIdentifier());
            } else if (!record->hasDefinition() && !record->isReferenced()) {
                only_declared_.push_back(record->getIdentifier());
            }
        }
    }

    /// The precompiled header is not gathered, so any word in it counts.
    [[nodiscard]] bool may_have_namesakes() const {
        return std::ranges::any_of(only_declared_, [&](const clang::IdentifierInfo* name) {
            return name->isFromAST() || of_the_system_.contains(name);
        });
    }

private:
    std::set<const clang::IdentifierInfo*> of_the_system_;
    std::vector<const clang::IdentifierInfo*> only_declared_;
};

class NarrowScope final : public clang::ASTConsumer {
    void HandleTranslationUnit(clang::ASTContext& context) override {
        ClassNames names;
        names.gather(*context.getTranslationUnitDecl());
        if (names.may_have_namesakes()) return;
        std::vector<clang::Decl*> own;
        for (clang::Decl* declaration : context.getTranslationUnitDecl()->noload_decls()) {
            if (is_ours(*declaration)) own.push_back(declaration);
        }
        context.setTraversalScope(own);
    }
};

class OwnCode final : public clang::PluginASTAction {
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
        return std::make_unique<NarrowScope>();
    }
    bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>&) override { return true; }
    ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<OwnCode> registered{"own-code", "Keeps the checks to our own declarations"};

}  // namespace
