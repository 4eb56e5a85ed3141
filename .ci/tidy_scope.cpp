// A clang-tidy plugin that keeps the checks out of system headers. clang-tidy 16 runs every check
// on them and then hides what it finds there, which takes most of its time.

#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang-tidy/ClangTidyModuleRegistry.h>

#include <vector>

namespace {

using clang::ast_matchers::MatchFinder;

class OwnCodeOnly : public clang::tidy::ClangTidyCheck {
 public:
  using ClangTidyCheck::ClangTidyCheck;

  void registerMatchers(MatchFinder* finder) override {
    finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  // The translation unit is matched before anything in it is visited.
  void check(const MatchFinder::MatchResult& result) override {
    std::vector<clang::Decl*> own;
    // What is in the precompiled headers stays there.
    for (clang::Decl* each : result.Context->getTranslationUnitDecl()->noload_decls()) {
      const clang::SourceLocation place =
          result.SourceManager->getExpansionLoc(each->getLocation());
      if (place.isValid() && !result.SourceManager->isInSystemHeader(place)) own.push_back(each);
    }
    result.Context->setTraversalScope(own);
  }
};

class Module : public clang::tidy::ClangTidyModule {
 public:
  void addCheckFactories(clang::tidy::ClangTidyCheckFactories& factories) override {
    factories.registerCheck<OwnCodeOnly>("handfast-own-code-only");
  }
};

const clang::tidy::ClangTidyModuleRegistry::Add<Module> registration{"handfast", ""};

}  // namespace
