//! Makes one document of a page, its styles and its scripts.
//!
//! A page then loads in one request, and no cache can mix the files of two versions. A real bundler
//! would bring Node.js or a JavaScript compiler into every build. The sources stay plain CSS and ES
//! modules, and a test holds them to these forms:
//!
//! - HTML: `<link rel="stylesheet" href="/assets/…">` and
//!   `<script [type="module"] src="/assets/…"></script>`, one a line, with no other attributes.
//! - JavaScript: `import { a, b as c }` or `import * as a`, `from "./file.js";` or
//!   `from "../shared/file.js";`, and `export` before a function, class or `const`. No import
//!   cycles, `import()`, `import.meta`, top-level `await`, `</script` or `<!--`.
//! - CSS: `url(/assets/…)`, and no `@import`.

use anyhow::{Context, Result, bail, ensure};
use data_encoding::BASE64;
use sha2::{Digest, Sha256};

/// Gives the text of the file with that name.
type Read<'a> = &'a dyn Fn(&str) -> Result<String>;

#[derive(Debug, Default)]
pub struct Bundle {
    pub html: String,
    /// The hashes by which a Content-Security-Policy allows these inline elements and no others.
    pub script_hashes: String,
    pub style_hashes: String,
}

impl Bundle {
    pub fn new(html: &str, read: Read) -> Result<Self> {
        // A browser turns CR LF into LF before it takes a hash.
        let read = &|name: &str| Ok(read(name)?.replace("\r\n", "\n"));
        let mut bundle = Self::default();
        let mut modules = Modules::default();
        for line in html.lines().map(str::trim) {
            let between = |start, end| line.strip_prefix(start)?.strip_suffix(end);
            if let Some(name) = between(r#"<link rel="stylesheet" href="/assets/"#, r#"">"#) {
                bundle.add_style(&read(name)?).context(name.to_owned())?;
            } else if let Some(name) = between(r#"<script src="/assets/"#, r#""></script>"#) {
                bundle.add_script("<script>", &read(name)?).context(name.to_owned())?;
            } else if let Some(name) =
                between(r#"<script type="module" src="/assets/"#, r#""></script>"#)
            {
                modules.add(name, read)?;
            } else {
                let loads = line.contains("stylesheet") || line.contains(".js\"");
                ensure!(!loads, "cannot inline {line}");
                if line == "</body>" {
                    // Last, so that the modules never run on a page that was cut short.
                    bundle.add_script(r#"<script type="module">"#, &modules.script())?;
                    bundle.html += "<template id=\"end-of-page\"></template>\n";
                }
                bundle.html.extend([line, "\n"]);
                if line.starts_with("<meta charset") {
                    bundle.add_script("<script>", &read("shared/retry.js")?)?;
                }
            }
        }
        Ok(bundle)
    }

    fn add_style(&mut self, css: &str) -> Result<()> {
        forbid(css, &["</style", "@import"])?;
        self.html.extend(["<style>", css, "</style>\n"]);
        self.style_hashes += &format!(" 'sha256-{}'", sha256(css.as_bytes()));
        Ok(())
    }

    fn add_script(&mut self, start_tag: &str, script: &str) -> Result<()> {
        forbid(script, &["</script", "<!--", "import.meta"])?;
        self.html.extend([start_tag, script, "</script>\n"]);
        self.script_hashes += &format!(" 'sha256-{}'", sha256(script.as_bytes()));
        Ok(())
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    BASE64.encode(&Sha256::digest(bytes))
}

fn forbid(text: &str, pieces: &[&str]) -> Result<()> {
    match pieces.iter().find(|piece| text.contains(*piece)) {
        Some(piece) => bail!("cannot inline text that holds {piece}"),
        None => Ok(()),
    }
}

/// ES modules as one script. Each becomes a function that returns its exports, and comes after
/// the modules that it imports.
#[derive(Default)]
struct Modules {
    functions: String,
    added: Vec<String>,
    /// The chain of imports that is being followed.
    importers: Vec<String>,
}

impl Modules {
    fn add(&mut self, name: &str, read: Read) -> Result<()> {
        if self.added.iter().any(|added| added == name) {
            return Ok(());
        }
        ensure!(!self.importers.iter().any(|importer| importer == name), "{name} imports itself");
        self.importers.push(name.into());
        let body = self.function_body(name, &read(name)?, read).context(name.to_owned())?;
        self.functions += &format!("$modules[{name:?}] = (() => {{\n{body}}})();\n");
        self.added.extend(self.importers.pop());
        Ok(())
    }

    fn function_body(&mut self, name: &str, mut source: &str, read: Read) -> Result<String> {
        let mut body = String::new();
        let mut exports = Vec::new();
        while !source.is_empty() {
            let (line, mut rest) = source.split_once('\n').unwrap_or((source, ""));
            if line.starts_with("import ") {
                let (statement, after) = source.split_once(';').unwrap_or_default();
                let (pattern, file) =
                    imported(statement, name).with_context(|| format!("cannot inline {line}"))?;
                self.add(&file, read)?;
                body += &format!("const {pattern} = $modules[{file:?}];");
                rest = after;
            } else if let Some(declaration) = line.strip_prefix("export ") {
                exports
                    .push(declared(declaration).with_context(|| format!("cannot inline {line}"))?);
                body.extend([declaration, "\n"]);
            } else {
                body.extend([line, "\n"]);
            }
            source = rest;
        }
        Ok(format!("{body}return {{ {} }};\n", exports.join(", ")))
    }

    fn script(&self) -> String {
        format!("const $modules = {{}};\n{}", self.functions)
    }
}

/// What `import { a, b as c } from "./file.js"` or `import * as a from "./file.js"` declares, as
/// the left side of a `const`, and its file. A page imports from its own folder and the shared one.
fn imported(statement: &str, importer: &str) -> Option<(String, String)> {
    let (names, path) =
        statement.strip_prefix("import ")?.strip_suffix('"')?.split_once(" from \"")?;
    let file = match path.strip_prefix("../shared/") {
        Some(file) => format!("shared/{file}"),
        None => format!("{}/{}", importer.split_once('/')?.0, path.strip_prefix("./")?),
    };
    match names.strip_prefix("* as ") {
        Some(name) => Some((name.into(), file)),
        None => names.starts_with('{').then(|| (names.replace(" as ", ": "), file)),
    }
}

/// The name that a declaration gives. Not that of a `let`: importers get a copy of each export.
fn declared(declaration: &str) -> Option<&str> {
    let keywords = ["function ", "async function ", "class ", "const "];
    let rest = keywords.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    rest.split([' ', '(']).next().filter(|name| !name.starts_with(['{', '[']))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: &str = r#"<link rel="stylesheet" href="/assets/page/a.css">
        <script type="module" src="/assets/page/a.js"></script>
        </body>"#;

    fn bundle(html: &str, a_js: &str) -> Result<Bundle> {
        Bundle::new(html, &|name| match name {
            "page/a.css" => Ok("p {}\r\n".into()),
            "page/a.js" => Ok(a_js.into()),
            "shared/b.js" => Ok("export const b = 1;\r\nexport async function f() {}".into()),
            _ => bail!("no file {name}"),
        })
    }

    #[test]
    fn a_module_comes_once_and_before_its_importer() {
        let a_js = "import * as b from \"../shared/b.js\";\n\
            import {\n  f as g,\n} from \"../shared/b.js\";\ng(b);\n";
        let bundle = bundle(PAGE, a_js).unwrap();
        let expected = r#"<style>p {}
</style>
<script type="module">const $modules = {};
$modules["shared/b.js"] = (() => {
const b = 1;
async function f() {}
return { b, f };
})();
$modules["page/a.js"] = (() => {
const b = $modules["shared/b.js"];
const {
  f: g,
} = $modules["shared/b.js"];
g(b);
return {  };
})();
</script>
<template id="end-of-page"></template>
</body>
"#;
        assert_eq!(bundle.html, expected);
        assert_eq!(bundle.style_hashes, format!(" 'sha256-{}'", sha256(b"p {}\n")));
    }

    #[test]
    fn what_cannot_be_inlined_is_named() {
        for (html, a_js, cause) in [
            (PAGE, "import b from \"../shared/b.js\";", "a.js: cannot inline import b"),
            (PAGE, "import { a } from \"./a.js\";", "a.js imports itself"),
            (PAGE, "import { c } from \"./c.js\";", "a.js: no file page/c.js"),
            (PAGE, "import { d } from \"../other/d.js\";", "a.js: cannot inline import { d }"),
            (PAGE, "export let a = 1;", "a.js: cannot inline export let"),
            (PAGE, "export const { a } = b;", "a.js: cannot inline export const {"),
            (PAGE, "export default 1;", "a.js: cannot inline export default"),
            (PAGE, "log('</script>');", "holds </script"),
            (
                "<script defer src=\"/assets/page/a.js\"></script>",
                "",
                "cannot inline <script defer",
            ),
        ] {
            let error = format!("{:#}", bundle(html, a_js).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
