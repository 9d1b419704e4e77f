use super::{Place, Records, Skip, merged, named};
use crate::finding::{Fingerprint, Fingerprinter, Stage};

fn print(of: &str) -> Fingerprint {
    Fingerprinter::new(of).next("", "", "")
}

pub(crate) fn record(id: &str, failures: u32) -> (Fingerprint, Skip) {
    let skip = Skip {
        id: id.to_owned(),
        stage: Stage::Scan,
        place: None,
        failures,
        settled: false,
        code: print("code"),
        model: None,
        branch: None,
        day: 0,
    };
    (print(id), skip)
}

fn shop() -> Records {
    let at = |id, stage, rule: &str, file: &str, symbol: &str| {
        let (site, skip) = record(id, 3);
        let (rule, path, symbol) = (rule.into(), format!("src/com/shop/{file}"), symbol.into());
        (site, Skip { stage, place: Some(Place { rule, path, symbol, file: print(file) }), ..skip })
    };
    Records::from([
        at("a", Stage::GuardClauses, "deep-nesting", "Cart.java", "Cart.total(int, List<Line>)"),
        at("b", Stage::MethodExtract, "long-method", "Cart.java", "Cart.total()"),
        at("c", Stage::Simplify, "is-empty", "Cart.java", "Cart.Line.sum"),
        at("d", Stage::CleanImports, "unused-import", "web/CartPage.java", ""),
        record("e", 1),
    ])
}

#[test]
fn work_answers_to_each_of_its_names() {
    let records = shop();
    let cases = [
        ("e", "e"),
        ("scan", "e"),
        ("javadoc", ""),
        ("is-empty", "c"),
        ("simplify/is-empty", "c"),
        ("Cart", "abc"),
        ("com.shop.Cart", "abc"),
        ("CartPage", "d"),
        ("Cart#total", "ab"),
        ("Cart.total", "ab"),
        ("Cart.total()", "b"),
        ("Cart#total(int,List<Line>)", "a"),
        ("Line#sum(int)", "c"),
        ("Cart$Line", "c"),
        ("Cart.java", "abc"),
        ("./src/com/shop/web/", "d"),
        ("src/com/shop/web/CartPage.java", "d"),
    ];
    for (name, expected) in cases {
        let sites = named(&records, name).unwrap();
        let mut ids: Vec<&str> = sites.iter().map(|site| records[site].id.as_str()).collect();
        ids.sort_unstable();
        assert_eq!(ids.concat(), expected, "{name}");
    }
}

#[test]
fn an_unknown_name_gets_the_nearest_ones() {
    let records = shop();
    for name in ["", " ", "./", "Car", "org.Cart", "Cart#sum", "Cart.total(long)", "(", "订单"] {
        assert!(named(&records, name).is_err(), "{name}");
    }
    let message = named(&records, "Cart#totl").unwrap_err().to_string();
    assert!(message.contains("named `Cart#totl`. Nearest: `Cart.total`, "), "{message}");
    let message = named(&Records::new(), "Cart").unwrap_err().to_string();
    assert!(message.ends_with("Nothing is skipped here."), "{message}");
}

#[test]
fn the_side_that_changed_a_record_wins() {
    let side = |failures: Option<u32>| Records::from_iter(failures.map(|it| record("a", it)));
    let cases = [
        (Some(3), Some(3), None, None),
        (Some(3), None, Some(3), None),
        (None, Some(1), None, Some(1)),
        (None, None, Some(2), Some(2)),
        (Some(1), Some(2), Some(1), Some(2)),
        (Some(2), Some(3), None, None),
    ];
    for (last_read, local, remote, expected) in cases {
        assert_eq!(merged(&side(last_read), &side(local), &side(remote)), side(expected));
    }
}
