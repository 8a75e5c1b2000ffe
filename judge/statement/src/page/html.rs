//! Cuts HTML into blocks: a page's source, or a browser's copy with KaTeX's or MathJax's formulas.

use std::collections::BTreeMap;
use std::mem;

use anyhow::{Result, ensure};
use html5gum::{DefaultEmitter, Tokenizer};

use super::{Block, lexer};
use crate::token::Token;

const MAX_NESTING: usize = 200;

const BLOCKS: &str = "p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 section article header footer nav \
    table tr td th hr center blockquote details summary form";
const EMPTY: &str = "area base br col embed hr img input link meta source track wbr";
/// These end where the next of their kind begins.
const SELF_ENDING: &str = "p li dt dd tr td th option";
const HIDDEN: &str = "head script style svg button select textarea annotation annotation-xml";
const HIDDEN_CLASSES: &str = "MathJax_Preview btn-copy input-output-copier input-file output-file";

#[derive(Default)]
struct Node {
    /// Empty for a piece of text.
    tag: String,
    text: String,
    attributes: BTreeMap<String, String>,
    children: Vec<Node>,
}

pub fn is_html(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let is_tex_or_markdown = text.contains("\\section") || text.contains("\n## input");
    !is_tex_or_markdown
        && ["</div>", "</p>", "</h2>", "</h3>", "<body"].iter().any(|it| text.contains(it))
}

pub fn blocks(html: &str) -> Result<Vec<Block>> {
    let has_english = html.contains("lang-en");
    let mut reader = BlockReader { has_english, ..BlockReader::default() };
    reader.read(&parse(html)?);
    reader.end_block();
    Ok(reader.blocks)
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn parse(html: &str) -> Result<Node> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let close = |open: &mut Vec<Node>, depth: usize| {
        while let Some(node) = (open.len() > depth).then(|| open.pop()).flatten() {
            open.last_mut().expect("the root stays open").children.push(node);
        }
    };
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut open = vec![Node::default()];
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        let depth = open.len();
        match token {
            html5gum::Token::StartTag(start) => {
                let tag = text(&start.name);
                if is_in(SELF_ENDING, &tag) && open[depth - 1].tag == tag {
                    close(&mut open, depth - 1);
                }
                let (depth, is_empty) = (open.len(), start.self_closing || is_in(EMPTY, &tag));
                ensure!(depth <= MAX_NESTING, "its HTML is nested more than {MAX_NESTING} deep");
                let attributes = start.attributes.iter().filter(|(key, _)| ***key != *b"style");
                let attributes = attributes.map(|(key, value)| (text(key), text(value))).collect();
                open.push(Node { tag, attributes, ..Node::default() });
                close(&mut open, depth + usize::from(!is_empty));
            }
            html5gum::Token::EndTag(end) => {
                let tag = text(&end.name);
                let start = open.iter().rposition(|node| node.tag == tag).filter(|&at| at > 0);
                close(&mut open, start.unwrap_or(depth));
            }
            html5gum::Token::String(string) => {
                open[depth - 1].children.push(Node { text: text(&string), ..Node::default() });
            }
            _ => {}
        }
    }
    close(&mut open, 1);
    Ok(open.remove(0))
}

impl Node {
    fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", String::as_str)
    }

    fn has_class(&self, classes: &str) -> bool {
        self.attribute("class").split(' ').any(|class| is_in(classes, class))
    }

    /// KaTeX and MathJax draw a formula in pieces, which they hide from screen readers.
    fn is_hidden(&self) -> bool {
        is_in(HIDDEN, &self.tag)
            || self.has_class(HIDDEN_CLASSES)
            || self.attribute("aria-hidden") == "true"
    }

    fn is_formula(&self) -> bool {
        is_in("var math", &self.tag)
            || self.has_class("tex-span")
            || self.attributes.contains_key("data-mathml")
    }

    fn is_code(&self) -> bool {
        is_in("code tt kbd samp", &self.tag) || self.has_class("tex-font-style-tt")
    }

    /// Its text, with formulas in TeX.
    fn tex(&self) -> String {
        if self.is_hidden() {
            return String::new();
        }
        if let Some(mathml) = self.attributes.get("data-mathml") {
            // A formula within a formula's attribute would get round the limit on nesting.
            return parse(&mathml.replace("data-mathml", "")).map_or("?".into(), |math| math.tex());
        }
        let elements = self.children.iter().filter(|child| !child.tag.is_empty());
        let parts = || elements.clone().map(Self::tex).collect::<Vec<_>>();
        let all = || self.children.iter().map(Self::tex).collect::<String>();
        let literal =
            || all().replace('\\', "\\backslash ").replace('{', "\\{").replace('}', "\\}");
        match &*self.tag {
            "" if self.children.is_empty() => self.text.clone(),
            _ if self.attribute("mathvariant") == "monospace" => {
                format!("\\texttt{{{}}}", literal())
            }
            "mtext" => format!("\\text{{{}}}", literal()),
            "mi" if all().chars().count() > 1 => format!(" {} ", literal()),
            "mo" => literal(),
            "var" => format!(" {} ", all()),
            "mspace" => " ".into(),
            "sub" => format!("_{{{}}}", all()),
            "sup" => format!("^{{{}}}", all()),
            "msub" | "msup" | "msubsup" | "munder" | "munderover" | "mfrac" => {
                scripted(&self.tag, &parts())
            }
            "msqrt" | "mroot" => format!("√{{{}}}", all()),
            "br" => "\n".into(),
            "div" => all() + "\n",
            _ => all(),
        }
    }
}

/// A MathML element whose parts stand above or below each other.
fn scripted(tag: &str, parts: &[String]) -> String {
    match (tag, parts) {
        ("mfrac", [above, below]) => format!("\\frac{{{above}}}{{{below}}}"),
        ("msup", [base, above]) if above == "′" => format!("{base}'"),
        ("msup", [base, above]) => format!("{base}^{{{above}}}"),
        (_, [base, below]) => format!("{base}_{{{below}}}"),
        (_, [base, below, above]) if above == "′" => format!("{base}'_{{{below}}}"),
        (_, [base, below, above]) => format!("{base}_{{{below}}}^{{{above}}}"),
        _ => "?".into(),
    }
}

#[derive(Default)]
struct BlockReader {
    /// AtCoder's source has both of its languages.
    has_english: bool,
    blocks: Vec<Block>,
    tokens: Vec<Token>,
    /// The text since the last token.
    prose: String,
}

impl BlockReader {
    fn read(&mut self, node: &Node) {
        if node.is_hidden() || self.has_english && node.has_class("lang-ja") {
            return;
        }
        if node.tag == "pre" {
            self.end_block();
            self.blocks.push(Block::Lines(node.tex()));
        } else if node.is_formula() {
            self.end_prose();
            self.tokens.extend(lexer::formula(&node.tex()));
        } else if node.is_code() {
            self.end_prose();
            self.tokens.push(lexer::quote(node.tex().trim()));
        } else if is_in("sub sup", &node.tag) {
            self.prose += &node.tex();
        } else if is_in(BLOCKS, &node.tag) || node.tag == "br" {
            self.end_block();
            node.children.iter().for_each(|child| self.read(child));
            self.end_block();
        } else {
            self.prose += &node.text;
            node.children.iter().for_each(|child| self.read(child));
        }
    }

    fn end_prose(&mut self) {
        self.tokens.extend(lexer::prose(&mem::take(&mut self.prose)));
    }

    fn end_block(&mut self) {
        self.end_prose();
        if !self.tokens.is_empty() {
            self.blocks.push(Block::Text(mem::take(&mut self.tokens)));
        }
    }
}
