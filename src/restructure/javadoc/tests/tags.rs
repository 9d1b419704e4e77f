use crate::restructure::javadoc::{Javadoc, TAGS};
use crate::restructure::prelude::*;
use crate::restructure::testing::Case;

/// `tags` has a `|` between its lines.
fn class(tags: &str, signature: &str) -> String {
    let lines: String =
        tags.split('|').map(|it| format!("     * {it}").trim_end().to_owned() + "\n").collect();
    format!(
        "import java.io.*;\nimport java.sql.SQLException;\n\nabstract class Till {{\n    File log;\n    SQLException last;\n\n    \
         /**\n     * Pays.\n{lines}     */\n    {signature}\n}}\n"
    )
}

fn case(tags: &str, signature: &str) -> Case {
    Case::new(&Javadoc, &class(tags, &format!("abstract {signature};")))
}

#[test]
fn mends_what_is_sure() {
    let two = "void pay(int cents, String note)";
    let io = "void pay() throws IOException";
    for (before, after, signature) in [
        ("@param cnets owed", "@param cents owed", two),
        ("@param Note: why", "@param note: why", two),
        ("@param sum owed|@param note why", "@param cents owed|@param note why", two),
        ("@param a in cents|@param b a note", "@param cents in cents|@param note a note", two),
        ("@param cents owed|@param cents why", "@param cents owed|@param note why", two),
        ("@param the price|@param note why", "@param cents the price|@param note why", two),
        ("@param <note> why", "@param note why", two),
        ("@param String note why", "@param note why", two),
        (
            "|@param tip extra|@param cents owed|@param note why",
            "|@param cents owed|@param note why",
            two,
        ),
        (
            "@param cents owed|@param note why|@param tip an|    extra",
            "@param cents owed|@param note why",
            two,
        ),
        ("@param cents|@param cents owed|@param cents owed", "@param cents owed", two),
        (
            "@param note why,|    or null|@since 2|@param cents owed",
            "@param cents owed|@since 2|@param note why,|    or null",
            two,
        ),
        ("@param note why|@param cnets owed", "@param cents owed|@param note why", two),
        (
            "@param T the coin|@param coin one",
            "@param <T> the coin|@param coin one",
            "<T> void pay(T coin)",
        ),
        ("@param <E> the coin", "@param <T> the coin", "<T> void pay()"),
        ("Now.||@return nothing", "Now.", "void pay()"),
        ("|@return nothing|@deprecated", "|@deprecated", "void pay()"),
        (
            "@throws IOException on loss|@throws SQLException never",
            "@throws IOException on loss",
            io,
        ),
        ("@throws Exception on loss", "@throws IOException on loss", io),
        ("@exception IOExeption on loss", "@exception IOException on loss", io),
    ] {
        let done = case(before, signature).done();
        assert_eq!(done.text, class(after, &format!("abstract {signature};")), "{before}");
        assert_eq!(done.change.figures[0].after, 0, "{before}");
    }
}

#[test]
fn right_tags_are_no_finding() {
    for (tags, signature) in [
        ("@param note: why", "void pay(int cents, String... note)"),
        ("@param coin one|@param <T> its kind|@return it", "<T> T pay(T coin)"),
        ("@throws IllegalStateException if shut|@throws Elsewhere maybe", "void pay()"),
        (
            "@throws EOFException at the end|@throws EOFException if cut",
            "void pay() throws IOException",
        ),
        (
            "@throws java.io.IOException on loss|@throws E on its own",
            "<E extends Exception> void pay() throws E, IOException",
        ),
        ("@throws IOException on loss", "@SneakyThrows void pay()"),
        ("<pre>|@param sample text|</pre>", "void pay()"),
        ("{@code|@return sample|}", "void pay()"),
        ("burnish:ignore|@return nothing", "void pay()"),
    ] {
        assert!(case(tags, signature).found().is_empty(), "{tags}");
    }
}

#[test]
fn reports_what_only_the_authors_know() {
    let two = "void pay(int cents, String note)";
    for (tags, signature) in [
        ("@param sum owed", two),
        ("@param x left|@param y right", two),
        ("@param cents owed|@param cents with tax", "void pay(int cents)"),
        ("@param id which|@param Coins that are left", "int pay(int id)"),
        ("@param <code>id</code> which", "void pay(int id)"),
        ("@param <T extends File> the log", "<T> void pay()"),
        ("@param line1 the first", "void pay(String line2, String line3)"),
        ("@return the rest|@return the sum", "int pay()"),
        ("@throws SQLException if it is lost", "void pay() throws IOException"),
        ("@throws Exception if it is shut", "void pay()"),
        ("@param id which one|@return the order", "void pay()"),
    ] {
        assert!(matches!(case(tags, signature).declined(), Declined::Unable(_)), "{tags}");
    }
    let emptied = Case::new(&Javadoc, "class A { /** @return nothing */ void f() {} }");
    assert!(matches!(emptied.declined(), Declined::Unable(_)));
}

#[test]
fn a_file_is_one_finding_that_tells_what_it_guessed_and_left() {
    let text = "import java.io.IOException;

/**
 * @param T what it holds
 * @param size how much
 */
class Till<T> {
\t/** Opens.
\t * @return it
\t * @param float2 coins
\t * @param key the key */
\tTill(int key, int float2) {}

\t/**
\t * @param sum owed
\t * @throws IOException
\t */
\tstatic int pay(int cents) { return cents; }

\tpublic static void main(String[] args) { System.out.println(pay(3)); }
}";
    let case = Case::new(&Javadoc, &text.replace('\n', "\r\n"));
    let found = case.found();
    assert_eq!((found.len(), found[0].rule, found[0].symbol.as_str()), (1, TAGS, "Till"));
    assert!(found[0].message.starts_with("`@param T` of `Till` lacks its angle brackets; "));
    let done = case.done();
    let mended = text
        .replace("import java.io.IOException;\n\n", "")
        .replace("@param T", "@param <T>")
        .replace(
            "@return it\n\t * @param float2 coins\n\t * @param key the key",
            "@param key the key\n\t * @param float2 coins",
        )
        .replace("sum owed\n\t * @throws IOException", "cents owed");
    assert_eq!(done.text, mended.replace('\n', "\r\n"));
    assert_eq!((done.change.figures[0].before, done.change.figures[0].after), (6, 1));
    assert_eq!(
        done.change.cautions,
        [
            "`@param size` of `Till` names no parameter, and is left for its authors.",
            "`@param sum` of `pay` now names `cents`, by its position. Check that its words still apply.",
        ]
    );
}
