//! The table of phrases. To teach the reader another way of saying something, add a row.
//!
//! At each place in a sentence the longest match counts, and of two as long the earlier one.
//! `pattern` describes the notation. Most phrases say something of the subject, which is what the
//! statement named last.

use crate::fact::Trait;

#[derive(Clone, Copy, PartialEq)]
#[rustfmt::skip]
pub enum Meaning {
    // The layout
    /// What is named next begins a line. An ordinal shows that the lines are unlike.
    Line { is_ordinal: bool },
    /// What is named next is on each of `{count}` lines.
    Lines,
    /// `{count}` numbers or words.
    Values { are_words: bool },
    /// The `{list}` is on the same line, though a gloss came between.
    AnotherValue,
    /// `{count}` characters.
    Characters,
    /// The value that is named here counts the tests.
    TestCount,

    // The subject
    Mention,
    /// `a_1, …, a_n`
    Run,
    Pairs,
    /// The `{list}`, or else the subject, stands for its length from here on.
    Length,
    /// The same for its sum, or the sum of its lengths.
    Sum { of_lengths: bool },
    /// The sum of two terms. Read so, it is the narrower of what it may mean.
    JointSum,
    WithinTest,
    /// The rest is about the queries whose first token is one of the terms.
    QueryKind,

    // What holds of it
    Formula,
    /// A formula that says when the rest holds. Only one about indices is understood.
    Condition,
    /// It has this relation to the `{term}`.
    Compared(char),
    AtLeast(i128),
    Between,
    /// Its length has this relation to the `{term}`.
    Long(char),
    LongBetween,
    /// It leaves this remainder by 2, or none by the `{term}`.
    Remainder(i128),
    Prime,
    Real,
    /// Its parts, or their lengths, are equal.
    Same { of_lengths: bool },
    Distinct,
    Sorted { is_strict: bool },
    Permutation,
    NoLeadingZero,
    MadeOf,
    OneOf,
    Graph(&'static [Trait]),
    /// The values of a line are the parents in a rooted tree.
    Parents,
    /// The values of a line have some form that no spec can say.
    Unsayable,

    // How to take the words around it
    Nothing,
    /// What follows must be understood.
    Promise,
    /// What follows explains the values, and need not be understood.
    Gloss { may_list_names: bool },
    /// What is said around it holds only in some cases, or the opposite holds.
    Hedge,
    /// It promises nothing.
    Aside,
}

use Meaning::*;
use Trait::*;

const EXPLAINS: Meaning = Gloss { may_list_names: false };

#[rustfmt::skip]
pub const PHRASES: &[(&str, Meaning)] = &[
    // What promises nothing
    ("not necessarily|bounded|limited ...", Aside),
    ("not guaranteed that|to ...", Aside),
    ("no additional? constraint|constraints|limit|limits|bound|restriction|restrictions on ...", Aside),
    ("he|she|you|they is|are guaranteed ...", Aside),
    ("query|queries is|are in|of one? of? the format|formats|form|forms ...", Aside),
    ("can|may be shown|proved|proven that ...", Aside),
    ("constraints of? this? problem? guarantee ...", Aside),
    ("under the|these given? constraints ,? ...", Aside),
    ("each|the? test|input|problem contains|consists|has of? multiple|several|many ...", Aside),
    ("multiple|several test|tests|testcases cases?", Nothing),
    // Lines
    ("{ordinal} (? and? the? only? )? line", Line { is_ordinal: true }),
    ("{ordinal} of? them|which|contains", Line { is_ordinal: true }),
    ("{count} line|row", Line { is_ordinal: false }),
    ("line|row {term} contains|has", Line { is_ordinal: false }),
    ("line|lines|row|rows", Line { is_ordinal: false }),
    ("one string containing", Line { is_ordinal: false }),
    ("of them|which", Line { is_ordinal: false }),
    ("each|every? test|testcase|case|input|query case? contains|consists|is of?", Line { is_ordinal: false }),
    ("are? {count} non-empty|more? lines|rows", Lines),
    ("number of sets? of? the? input? test|tests|testcases|cases|sets cases|data?", TestCount),
    // Values
    ("is|are? {count} {adjectives} integer|integers|number|numbers|values|elements", Values { are_words: false }),
    ("{count} {adjectives} string|strings|word|words", Values { are_words: true }),
    ("{adjectives} string", Values { are_words: true }),
    ("{count} character|characters|letters|symbols", Characters),
    (", and a|an|the integer|string|symbol|character {list}", AnotherValue),
    ("{count} {letters}", Characters),
    // Formulas
    ("{chain}", Formula),
    ("if|for|where|when all|each|every|any? {chain}", Condition),
    ("for all|each|every {term} from {term} to {term}", Nothing),
    ("for all|each|every {term}", Nothing),
    ("{term} -th|th", Nothing),
    ("{term} , {term} , … ,? {term}", Run),
    ("{term} , … ,? {term}", Run),
    ("{list}", Mention),
    ("pairs|points|coordinates|edges|cells", Pairs),
    // Lengths and sums
    ("length|lengths|size of the|each|all? string|strings? {list}", Length),
    ("length|lengths of {term} and {term}", Length),
    ("its|their|whose length|lengths", Length),
    ("of|with|has|have a? length of|is|exactly? {term}", Long('=')),
    ("length {term}", Long('=')),
    ("of|with|has|have a? length of? at most {term}", Long('≤')),
    ("of|with|has|have a? length of? at least {term} and at most {term}", LongBetween),
    ("at most {term} letters|characters long?", Long('≤')),
    ("of|with|has|have a? length of? up to {term}", Long('≤')),
    ("of|with|has|have a? length of? at least {term}", Long('≥')),
    ("of|with|has|have a? length|lengths of? between|from {term} and|to {term}", LongBetween),
    ("total? sum|total of? the|all? values|value? of? {list}", Sum { of_lengths: false }),
    ("sum|total of? the|all? string? length|lengths of? the|all? the|given? strings|string|integers? {list}", Sum { of_lengths: true }),
    ("sum|total of? the|all? string? length|lengths", Sum { of_lengths: true }),
    ("sum|total of? the? values? of? {term} and {term} over|across|for|in", JointSum),
    ("in|for|within each|every|one test|testcase case?", WithinTest),
    ("for|in a|the|each|all? query|queries|operation of the? type|types {term}", QueryKind),
    ("for|in a|the|each|all? query|queries|operation of the? type|types {term} and|or {term}", QueryKind),
    ("for|in a|the|each? type {term} query|queries|operation|operations", QueryKind),
    ("for|in a|the|each|all? query|queries? of? the? {ordinal} type|kind|format of? query|queries?", QueryKind),
    ("for|in a|the|each|all? query|queries in|of the? format|form|type {quote}", QueryKind),
    // Bounds
    ("is|are|equals equal? to? {term}", Compared('=')),
    ("does|do|will|would|should not exceed {term}", Compared('≤')),
    ("doesn't|don't|won't|not exceed|exceeding {term}", Compared('≤')),
    ("no|not more|greater|larger than {term}", Compared('≤')),
    ("at most {term}", Compared('≤')),
    ("up to {term}", Compared('≤')),
    ("less|smaller than or equal to {term}", Compared('≤')),
    ("less|smaller than {term}", Compared('<')),
    ("greater|larger than {term}", Compared('>')),
    ("at least {term}", Compared('≥')),
    ("between|from {term} ,? inclusive? ,? and|to|through {term}", Between),
    ("∈|in the? range? [ {term} , {term} ]", Between),
    ("positive|natural", AtLeast(1)),
    ("non-negative|nonnegative", AtLeast(0)),
    ("even", Remainder(0)),
    ("odd", Remainder(1)),
    ("multiple|divisible of|by {term}", Remainder(0)),
    ("prime", Prime),
    ("real", Real),
    ("are equal", Same { of_lengths: false }),
    ("have the? same|equal length|lengths", Same { of_lengths: true }),
    // Arrays
    ("distinct|different|unique", Distinct),
    ("no two ... same|equal|coincide", Distinct),
    ("sorted? in strictly? increasing|ascending order", Sorted { is_strict: true }),
    ("strictly increasing", Sorted { is_strict: true }),
    ("sorted? in? non-decreasing|nondecreasing|non-descending order?", Sorted { is_strict: false }),
    ("sorted", Sorted { is_strict: false }),
    ("permutation|permutations", Permutation),
    ("permutation|permutations of length|size? {list}", Permutation),
    ("permutation of the? integers|numbers? from? {term} to|through {term}", Permutation),
    ("contain|contains each of? the? integers|numbers? {list} exactly once", Permutation),
    // Words
    ("consisting|consists|consist|composed|made|containing|contains|contain only|solely? of? {letters}", MadeOf),
    ("of {letters}", MadeOf),
    ("each|every character|letter|symbol is a|an|one? {letters}", MadeOf),
    ("each|every character|letter|symbol of|in the? string? {list} is a|an|one? {letters}", MadeOf),
    ("∈ ( {letters} )", OneOf),
    ("is|are|equal all|to? a|an|one? {letters}", OneOf),
    ("is|are? a|an? {letters} string|strings", MadeOf),
    ("binary", MadeOf),
    ("no|without|not|doesn't contain|have? any? leading zero|zeros|zeroes", NoLeadingZero),
    ("not|doesn't start|begin with a? zero|0", NoLeadingZero),
    // Graphs
    ("valid? tree", Graph(&[Tree])),
    ("simple", Graph(&[NoLoops, NoRepeats])),
    ("connected", Graph(&[Connected])),
    ("one? possible|can|able ... reach|travel|get|go|move ... any|every|each ... any|other|two|pair ...", Graph(&[Connected])),
    ("any|every|each ... reach|reachable|reached ... any|every|each|all ...", Graph(&[Connected])),
    ("acyclic", Graph(&[Acyclic])),
    ("no|without|not contain|have? any? cycles", Graph(&[Acyclic])),
    ("no|without|not|doesn't contain|have? any? self-loops|loops|self-loop ,? and|or|nor no? multiple|parallel? edges|multi-edges", Graph(&[NoLoops, NoRepeats])),
    ("no|without|not|doesn't contain|have? any? multiple|parallel? edges|multi-edges ,? and|or|nor no? self-loops|loops", Graph(&[NoLoops, NoRepeats])),
    ("no|without|not|doesn't contain|have? any? self-loops|loops", Graph(&[NoLoops])),
    ("no|without|not|doesn't contain|have? any? multiple|parallel|duplicate edges|roads", Graph(&[NoRepeats])),
    ("no two edges|roads ... same ...", Graph(&[NoRepeats])),
    ("at most one edge|road between ...", Graph(&[NoRepeats])),
    ("parent|parents", Parents),
    ("convex|polygon|triangle|non-degenerate|disjoint|non-overlapping|non-intersecting|traversal", Unsayable),
    ("regular|balanced|correct|valid bracket|parenthesis|parentheses", Unsayable),
    // The words around
    ("guaranteed|guarantee|guarantees|ensures|assume", Promise),
    ("additional constraint|constraints", Promise),
    ("—", Gloss { may_list_names: true }),
    (",|: the", Gloss { may_list_names: true }),
    ("denoting|denote|denotes|representing|represent|represents|meaning|means", EXPLAINS),
    ("describe|describes|describing|indicating|indicates|corresponds|may|can|here|where", EXPLAINS),
    ("contain|contains the|a? description|descriptions|information", EXPLAINS),
    ("{term} -th of? these? character|characters|element|integer|number", EXPLAINS),
    ("are given in the? order", EXPLAINS),
    ("if|when|unless|not|no|never|doesn't|don't|or|otherwise|exists|exist|some|except|least|most|once", Hedge),
    ("except for? {list}", Nothing),
    ("over|across|for|in|among all|the the? test|tests|testcases|cases|queries cases?", Nothing),
    ("separated by a? single? space|spaces", Nothing),
    (FILLERS, Nothing),
];

/// Words that promise nothing. One that is not here makes its sentence `unread`.
const FILLERS: &str = ",|.|;|:|(|)|⇒|a|an|the|of|and|is|are|it|it's|its|that|this|these|there|we|you|with|in|on|by|\
    for|to|as|be|will|each|every|all|both|also|then|next|following|follow|follows|followed|additional|additionally|\
    furthermore|moreover|finally|note|given|contains|contain|containing|consists|consisting|consist|has|have|begins|\
    starts|only|single|exactly|inclusive|inclusively|respectively|pairwise|input|inputs|data|file|test|tests|testcase|\
    testcases|case|cases|set|sets|description|descriptions|described|value|values|number|numbers|numeric|numerical|\
    integer|integers|whole|strings|non-empty|nonempty|space-separated|space|separated|element|elements|array|arrays|\
    sequence|graph|undirected|directed|form|forms|but|roads|range|their|other|from|themselves|itself|more|\
    satisfying|satisfies|satisfy|holds|character|symbol|query|queries|per|does|do|whose|which|similarly|constraint|constraints|either|last|inclusively|such|properties|conditions|information|about";
