//! The one table of languages.

use std::path::Path;

/// A language that we can build and run.
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub recipe: Recipe,
}

/// How sources in a language become a program.
pub enum Recipe {
    Cargo,
    Native(NativeCompiler),
    Java,
    Python,
}

/// A compiler that takes GCC's flags.
pub struct NativeCompiler {
    /// The variable that names it, and its name if that is not set.
    pub variable: &'static str,
    pub default: &'static str,
    pub flags_variable: &'static str,
    /// A dialect newer than the compiler's default, to try first.
    pub dialect: Option<&'static str>,
}

const LANGUAGES: [Language; 5] = [
    Language { name: "Rust", extensions: &["rs"], recipe: Recipe::Cargo },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        recipe: Recipe::Native(NativeCompiler {
            variable: "CXX",
            default: "c++",
            flags_variable: "CXXFLAGS",
            dialect: Some("-std=gnu++2b"),
        }),
    },
    Language {
        name: "C",
        extensions: &["c"],
        recipe: Recipe::Native(NativeCompiler {
            variable: "CC",
            default: "cc",
            flags_variable: "CFLAGS",
            dialect: None,
        }),
    },
    Language { name: "Python", extensions: &["py", "py3"], recipe: Recipe::Python },
    Language { name: "Java", extensions: &["java"], recipe: Recipe::Java },
];

/// Languages that we cannot build. A helper in one of them is an error, not a file to pass over.
const FOREIGN_EXTENSIONS: [&str; 13] =
    ["cs", "go", "hs", "jar", "jl", "js", "kt", "lua", "pas", "php", "pl", "rb", "sh"];

/// The language of a source file, by its extension.
pub fn of(source: &Path) -> Option<&'static Language> {
    let extension = source.extension()?.to_str()?;
    LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
}

/// Whether a file is a program's source, in any language that we have heard of.
pub fn is_source(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    of(path).is_some() || FOREIGN_EXTENSIONS.iter().any(|foreign| extension == *foreign)
}

/// The extensions that we can build, for a message: `.rs, .cpp, .c, .py, .java`.
pub(crate) fn extensions() -> String {
    LANGUAGES.map(|language| format!(".{}", language.extensions[0])).join(", ")
}
