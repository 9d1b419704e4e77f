//! The words and phrases that give a message's kind away, in small letters.

pub(super) const COURTESIES: &str = "thanks thank thx ty you cheers lgtm ok okay yes yep yeah sure agreed agree \
    i looks look sounds good great nice fine perfect cool awesome excellent makes sense got it that \
    this is to me a lot very much many so catch work job done well right the for explanation see \
    +1 ack burnish noted understood all";
pub(super) const FILLERS: &str = "please pls just also and or but so then now ok okay hmm hm well no yes oh \
    actually instead rather better let's lets thanks nit sorry wait";
pub(super) const ASKING: &str = "why how what what's whats why's how's where's who's which who whose wdyt \
    explain describe clarify elaborate";
pub(super) const HELPING_VERBS: &str = "is isn't are aren't was wasn't were does doesn't did didn't can can't \
    could couldn't would wouldn't should shouldn't will won't shall may might has hasn't must am";
/// These also start orders: "do it in a loop", "have it return null".
pub(super) const HELPING_OR_ORDERING: &str = "do don't have haven't";
pub(super) const SUBJECTS: &str = "i we you they these those";
pub(super) const WONDERING: &[&str] = &[
    "i wonder",
    "wondering",
    "curious",
    "or does it",
    "or is it",
    "or should",
    "any reason",
    "any idea",
    "any chance",
    "tell me",
    "don't understand",
    "don't get",
    "don't see",
    "not clear",
    "unclear",
    "to know",
    "you explain",
];
pub(super) const DOUBTS: &[&str] = &[
    "maybe",
    "perhaps",
    "possibly",
    "probably",
    "might",
    "not sure",
    "unsure",
    "i guess",
    "i suppose",
    "i doubt",
    "not convinced",
    "don't know",
    "idk",
];
/// They turn the patch down, which is for `/discard` to do.
pub(super) const OBJECTIONS: &[&str] = &[
    "don't do this",
    "do not do this",
    "don't like",
    "don't want this",
    "revert this",
    "undo this",
    "drop this change",
    "drop this patch",
    "remove this change",
    "remove this patch",
    "is wrong",
    "looks wrong",
    "seems wrong",
    "this breaks",
    "will break",
    "as it is",
    "as it was",
];
pub(super) const CHANGING_VERBS: &str = "use rename call name make change replace swap switch extract inline \
    move add remove drop delete keep put write rewrite return throw wrap split merge simplify \
    shorten avoid prefer check handle catch declare pass turn convert flip invert reword fix mark";
pub(super) const WISHES: &[&str] =
    &["i'd prefer", "i would prefer", "i prefer", "i'd rather", "should be", "should use"];
pub(super) const SEARCHING_VERBS: &str = "check find look search review inspect fix hunt";
pub(super) const FLAWS: [&str; 7] =
    ["vulnerab", "security", "bug", "flaw", "injection", "leak", "xss"];
pub(super) const CODE_WORDS: &str = "class classes method methods file files package module repository repo \
    project codebase code here our this it that where some_code";
