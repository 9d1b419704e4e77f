mod across_classes;
mod finding;
mod in_one_class;

use super::DryCheck;
use crate::restructure::testing::Case;

/// Short copies keep the cases readable.
fn case(text: &str) -> Case {
    Case::new(&DryCheck, text).configured("clone_tokens = 25")
}

/// A class with these members, whose `main` prints `shown`.
fn class(members: &str, shown: &str) -> Case {
    case(&format!(
        "import java.util.*;\n\nclass Shop {{\n{members}\n\n    public static void main(String[] args) \
         throws Exception {{\n        Shop shop = new Shop();\n        System.out.println({shown});\n    }}\n}}\n"
    ))
}

/// Two methods that hold `body`, with `first` and then `second` for its `$`.
fn pair(body: &str, first: &str, second: &str) -> Case {
    let method = |name: &str, value| {
        format!("    int {name}(int n) {{\n        {}\n    }}\n", body.replace('$', value))
    };
    class(
        &(method("north", first) + &method("south", second)),
        "shop.north(7) + \" \" + shop.south(9)",
    )
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no\n{wanted}\nin\n{text}");
}
