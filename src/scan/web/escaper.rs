//! Escapes values for HTML, with a library that the module has or else a method of its own.

use super::helper::{Helper, in_order};
use super::pieces::Piece;
use crate::java::{File, Home};
use crate::scan::rule::{Declined, Repair};

struct Library {
    class: &'static str,
    method: &'static str,
    takes_null: bool,
    escapes_apostrophe: bool,
}

const LIBRARIES: &[Library] = &[
    Library {
        class: "org.owasp.encoder.Encode",
        method: "forHtml",
        takes_null: true,
        escapes_apostrophe: true,
    },
    Library {
        class: "org.springframework.web.util.HtmlUtils",
        method: "htmlEscape",
        takes_null: false,
        escapes_apostrophe: true,
    },
    Library {
        class: "org.apache.commons.text.StringEscapeUtils",
        method: "escapeHtml4",
        takes_null: true,
        escapes_apostrophe: false,
    },
    Library {
        class: "org.apache.commons.lang3.StringEscapeUtils",
        method: "escapeHtml4",
        takes_null: true,
        escapes_apostrophe: false,
    },
    Library {
        class: "org.apache.commons.lang.StringEscapeUtils",
        method: "escapeHtml",
        takes_null: true,
        escapes_apostrophe: false,
    },
];

const OWN: Helper = Helper {
    names: ["escapeHtml", "escapeForHtml"],
    body: &[
        "return String.valueOf(value)",
        "\t\t.replace(\"&\", \"&amp;\")",
        "\t\t.replace(\"<\", \"&lt;\")",
        "\t\t.replace(\">\", \"&gt;\")",
        "\t\t.replace(\"\\\"\", \"&quot;\")",
        "\t\t.replace(\"'\", \"&#39;\");",
    ],
};

pub(super) fn escape<'a>(
    file: &File<'a>,
    pieces: &[&Piece<'a>],
    is_in_apostrophes: bool,
) -> Result<Repair, Declined> {
    let fitting = || LIBRARIES.iter().filter(|it| it.escapes_apostrophe || !is_in_apostrophes);
    let is_near = |home: &&Home| !home.is_test() && module_of(home) == module_of(file.home);
    let neighbours = || file.project.homes().iter().filter(is_near);
    let library = fitting()
        .find(|it| imports(file.home, it))
        .or_else(|| fitting().find(|it| neighbours().any(|home| imports(home, it))));
    let (Some(library), Some(first)) = (library, pieces.first()) else {
        return OWN.around(file, pieces);
    };
    let mut repair = Repair::default();
    let class = repair.uses(file.type_name(library.class, first.node));
    let call = format!("{class}.{}(", library.method);
    let edits = pieces.iter().flat_map(|piece| {
        if library.takes_null && file.has_type(piece.node, "java.lang.String") {
            piece.wrap(&call, ")")
        } else {
            piece.wrap(&format!("{call}String.valueOf("), "))")
        }
    });
    repair.edits = in_order(edits.collect());
    Ok(repair)
}

fn imports(home: &Home, library: &Library) -> bool {
    home.unit.imports.iter().any(|(_, it)| {
        it.name == library.class || it.single().is_some_and(|(owner, _)| owner == library.class)
    })
}

/// Another module may have other dependencies.
fn module_of(home: &Home) -> &str {
    home.path.split_once("src/").map_or("", |(module, _)| module)
}
