//! Reads which module of `src` uses which, leaving out tests.

use std::{collections::BTreeMap, fs, sync::LazyLock};

use regex::Regex;

pub type Path = Vec<String>;

pub struct Crate {
    /// Each module's code, without comments, strings or tests.
    pub modules: BTreeMap<Path, String>,
    /// The paths that each module names.
    paths: BTreeMap<Path, Vec<Path>>,
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

fn code_of(text: &str) -> String {
    static NOT_CODE: LazyLock<Regex> =
        LazyLock::new(|| regex(r##"(?s)//[^\n]*|r#".*?"#|\br"[^"]*"|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*""##));
    static TESTS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?ms)^#\[cfg\(test\)\]\n(?:[^\n{]*;$|[^\n]*\{$.*?^\};?$)"));
    TESTS.replace_all(&NOT_CODE.replace_all(text, ""), "").into_owned()
}

/// Every path of two or more segments, with `use` trees spelt out.
pub fn paths_in(text: &str) -> Vec<Path> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| regex(r"::\{|::|\bas \w+|\w+|\S"));
    let (mut paths, mut prefixes, mut current) = (Vec::new(), Vec::<Path>::new(), Path::new());
    let mut continues = false;
    for token in TOKEN.find_iter(&(code_of(text) + ";")).map(|token| token.as_str()) {
        let is_segment = token == "*" || token.chars().all(|c| c.is_alphanumeric() || c == '_');
        match token {
            "::" => {}
            "::{" => prefixes.push(std::mem::take(&mut current)),
            _ if is_segment && continues => current.push(token.into()),
            _ => {
                paths.extend(Some(std::mem::take(&mut current)).filter(|path| path.len() > 1));
                if is_segment {
                    current = prefixes.last().cloned().unwrap_or_default();
                    current.extend((token != "self" || current.is_empty()).then(|| token.to_owned()));
                } else if token == "}" {
                    prefixes.pop();
                }
            }
        }
        continues = token == "::";
    }
    paths
}

impl Crate {
    pub fn read() -> Self {
        let declaration = regex(r"\bmod (\w+);");
        let (mut modules, mut unread) = (BTreeMap::new(), vec![Path::new()]);
        while let Some(module) = unread.pop() {
            let file = if module.is_empty() { "lib".into() } else { module.join("/") };
            let code = code_of(&fs::read_to_string(format!("{}/src/{file}.rs", env!("CARGO_MANIFEST_DIR"))).unwrap());
            unread.extend(declaration.captures_iter(&code).map(|found| [&module[..], &[found[1].to_owned()]].concat()));
            modules.insert(module, code);
        }
        let paths = modules.iter().map(|(module, code)| (module.clone(), paths_in(code))).collect();
        Self { modules, paths }
    }

    /// Each module, with each module that defines something that it names.
    pub fn imports(&self) -> impl Iterator<Item = (&Path, Path)> {
        let named = self.paths.iter().flat_map(|(from, paths)| paths.iter().map(move |path| (from, path)));
        named.filter_map(|(from, path)| Some((from, self.resolve(from, path)?)))
    }

    /// The module that defines what `path` names in `from`, through any re-exports. None for another crate.
    fn resolve(&self, from: &Path, path: &[String]) -> Option<Path> {
        let mut module = from.clone();
        for (position, segment) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => module.truncate(module.len().saturating_sub(1)),
                "self" => {}
                _ if self.modules.contains_key(&child) => module = child,
                _ if position == 0 => return None,
                _ => return Some(self.origin(&module, segment).unwrap_or(module)),
            }
        }
        Some(module)
    }

    fn origin(&self, module: &Path, item: &str) -> Option<Path> {
        if self.defines(module, item) {
            return None;
        }
        let ending_in = |last: &'_ str| -> Vec<_> {
            self.paths[module].iter().filter(|path| path.last().is_some_and(|own| own == last)).collect()
        };
        let by_name = ending_in(item).into_iter().find_map(|path| self.resolve(module, path));
        let mut globbed = ending_in("*").into_iter().filter_map(|path| self.resolve(module, &path[..path.len() - 1]));
        by_name.or_else(|| globbed.find(|other| self.defines(other, item)))
    }

    fn defines(&self, module: &Path, item: &str) -> bool {
        let code = &self.modules[module];
        let is_whole = |(start, found): (usize, &str)| {
            !code[start + found.len()..].starts_with(|c: char| c.is_alphanumeric() || c == '_')
        };
        let keywords = ["struct", "enum", "trait", "type", "fn", "const", "static"];
        keywords.iter().any(|keyword| code.match_indices(&format!("{keyword} {item}")).any(is_whole))
    }
}
