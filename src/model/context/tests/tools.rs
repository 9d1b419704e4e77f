use super::{repository, shop};
use crate::model::context::tools::{Lines, ReadSourceCode, Search, SearchSymbols};
use crate::model::tool::Tool;

fn lines(path: &str, start_line: Option<usize>, end_line: Option<usize>) -> Lines {
    Lines { path: path.to_owned(), start_line, end_line }
}

#[test]
fn following_the_notes_reads_all_of_a_file() {
    let shop = shop();
    let (mut read, mut start) = (String::new(), Some(1));
    while start.is_some() {
        let answer = ReadSourceCode(&shop).call(lines("conf/app.properties", start, None)).unwrap();
        assert_eq!(answer[0].line, start);
        assert!(answer[0].text.lines().count() <= 200);
        read += &answer[0].text;
        let next = answer.get(1).and_then(|note| note.text.split("start_line ").nth(1));
        start = next.map(|it| it.trim_end_matches('.').parse().unwrap());
    }
    assert_eq!(read, shop.text("conf/app.properties").unwrap());
}

#[test]
fn reading_stays_within_the_repository_and_its_lines() {
    let long = format!("{}\nend", "x1".repeat(9_000));
    let code = repository(&[("a.txt", "1\r2\r\n3\n"), ("b.json", &long), ("k.pem", "x")]);
    let read = |path, start, end| ReadSourceCode(&code).call(lines(path, start, end));
    assert_eq!(read("a.txt", Some(2), Some(usize::MAX)).unwrap()[0].text, "2\r\n3\n");
    for (answer, said) in [
        (read("a.txt", Some(4), None), "has only 3 lines"),
        (read("a.txt", Some(3), Some(2)), "comes before"),
        (read("b.json", None, None), "too long to show. Read on with start_line 2"),
        (read("b.jsno", None, None), "Did you mean `b.json`?"),
        (read("k.pem", None, None), "no readable file"),
        (read("../a.txt", None, None), "no readable file"),
    ] {
        assert!(answer.as_ref().unwrap_err().contains(said), "{answer:?}");
    }
}

#[test]
fn a_search_is_ranked_and_bounded() {
    let many: String = (0..30).map(|n| format!("int subtotal{n};")).collect();
    let source =
        format!("class A {{ {many}\nint totals = 2;\n long total(int a) {{ return 1; }} }}");
    let code = repository(&[("A.java", &source), ("B.java", "class B { void total() {} }")]);
    let search = |query: &str| SearchSymbols(&code).call(Search { query: query.to_owned() });

    let found = search("total").unwrap();
    let first = "A.java:3 in A\n  long total(int a);\nB.java:1 in B\n  void total();\nA.java:2 in A\n  int totals = 2;\n";
    assert!(found[0].text.starts_with(first), "{found:?}");
    assert!(found[1].text.contains("20 of 33"));
    assert_eq!(search("b#TOT()").unwrap()[0].text, "B.java:1 in B\n  void total();\n");
    assert!(search("totla").unwrap_err().contains("`A#total(int)`"));
    assert!(search(" ").unwrap_err().contains("empty"));
}
