//! Tells whether two rules mean the same flaw.

use super::claim::Claim;
use crate::scan::rule::Rule;

/// Scanners give one flaw any CWE of its row.
const VULNERABILITIES: &[&[u16]] = &[
    &[89, 564, 943],
    &[77, 78, 88],
    &[22, 23, 36, 73],
    &[79, 80, 83],
    &[91, 643],
    &[93, 113],
    &[93, 117],
    &[611, 776, 827],
    &[326, 327, 328, 780, 916],
    &[329, 1204],
    &[330, 338],
    &[335, 336, 337],
    &[295, 297],
    SECRETS,
    &[377, 378, 379],
    &[400, 730, 1333],
];
const BUGS: &[&[u16]] = &[
    &[404, 459, 772, 775],
    &[476, 690],
    &[390, 391, 1069],
    &[595, 597],
    &[252, 253],
    &[362, 366, 567],
    &[667, 764],
    &[682],
    &[581],
    &[584],
    &[609],
    &[572],
];
pub(super) const SECRETS: &[u16] = &[259, 321, 798];

/// So wide that two rules which share one need have nothing in common.
const VAGUE: [u16; 9] = [20, 74, 116, 200, 664, 693, 703, 707, 710];

/// These flaws can be there where our related rule sees none: a slow pattern may be a constant, and
/// an argument of its own may still be an option.
const WIDER: [u16; 6] = [88, 400, 730, 776, 916, 1333];

/// The CWE of rules that state none, or not in every release.
const KNOWN: &[(u16, &[&str])] = &[
    (22, &["spotbugs/PT_ABSOLUTE_PATH_TRAVERSAL", "spotbugs/PT_RELATIVE_PATH_TRAVERSAL"]),
    (79, &["spotbugs/XSS_REQUEST_PARAMETER_TO_SERVLET_WRITER"]),
    (
        89,
        &[
            "spotbugs/SQL_NONCONSTANT_STRING_PASSED_TO_EXECUTE",
            "spotbugs/SQL_PREPARED_STATEMENT_GENERATED_FROM_NONCONSTANT_STRING",
        ],
    ),
    (113, &["spotbugs/HRS_REQUEST_PARAMETER_TO_HTTP_HEADER"]),
    (252, &["pmd/CheckSkipResult", "spotbugs/SR_NOT_CHECKED", "spotbugs/RR_NOT_CHECKED"]),
    (259, &["spotbugs/DMI_CONSTANT_DB_PASSWORD"]),
    (321, &["pmd/HardCodedCryptoKey"]),
    (329, &["pmd/InsecureCryptoIv"]),
    (390, &["pmd/EmptyCatchBlock", "checkstyle/EmptyCatchBlock", "spotbugs/DE_MIGHT_IGNORE"]),
    (
        476,
        &[
            "pmd/BrokenNullCheck",
            "pmd/MisplacedNullCheck",
            "pmd/LiteralsFirstInComparisons",
            "checkstyle/EqualsAvoidNull",
            "spotbugs/NP_ALWAYS_NULL",
            "spotbugs/NP_NULL_ON_SOME_PATH",
            "spotbugs/NP_NULL_ON_SOME_PATH_FROM_RETURN_VALUE",
        ],
    ),
    (572, &["pmd/DontCallThreadRun", "spotbugs/RU_INVOKE_RUN"]),
    (
        581,
        &[
            "pmd/OverrideBothEqualsAndHashcode",
            "checkstyle/EqualsHashCode",
            "spotbugs/HE_EQUALS_USE_HASHCODE",
            "spotbugs/HE_EQUALS_NO_HASHCODE",
        ],
    ),
    (584, &["pmd/ReturnFromFinallyBlock"]),
    (
        597,
        &[
            "pmd/UseEqualsToCompareStrings",
            "checkstyle/StringLiteralEquality",
            "spotbugs/ES_COMPARING_STRINGS_WITH_EQ",
            "spotbugs/ES_COMPARING_PARAMETER_STRING_WITH_EQ",
            "codeql/java/reference-equality-on-strings",
        ],
    ),
    (609, &["pmd/DoubleCheckedLocking", "spotbugs/DC_DOUBLECHECK"]),
    (
        772,
        &[
            "pmd/CloseResource",
            "spotbugs/OS_OPEN_STREAM",
            "spotbugs/OS_OPEN_STREAM_EXCEPTION_PATH",
            "spotbugs/ODR_OPEN_DATABASE_RESOURCE",
            "spotbugs/ODR_OPEN_DATABASE_RESOURCE_EXCEPTION_PATH",
            "spotbugs/OBL_UNSATISFIED_OBLIGATION",
            "spotbugs/OBL_UNSATISFIED_OBLIGATION_EXCEPTION_EDGE",
        ],
    ),
];

pub(super) fn cwe_of(rule: &str) -> Option<u16> {
    KNOWN.iter().find(|(_, rules)| rules.contains(&rule)).map(|(cwe, _)| *cwe)
}

pub(super) fn is_vague(cwe: u16) -> bool {
    VAGUE.contains(&cwe)
}

pub(super) fn is_bug(cwe: u16) -> bool {
    BUGS.iter().any(|row| row.contains(&cwe))
}

/// How well `claim` fits our `rule`: by name, by the very CWE, or by a related one. More is better.
pub(super) fn fit(claim: &Claim, rule: &Rule) -> Option<u8> {
    if is_namesake(claim, rule) {
        return Some(2);
    }
    let related = claim.cwes.iter().filter(|cwe| are_related(**cwe, rule.cwe));
    related.map(|cwe| u8::from(*cwe == rule.cwe)).max()
}

/// Whether what makes a place harmless for our `rule` also answers `claim`.
pub(super) fn is_answered(claim: &Claim, rule: &Rule) -> bool {
    is_namesake(claim, rule)
        || claim.cwes.iter().any(|cwe| are_related(*cwe, rule.cwe) && !WIDER.contains(cwe))
}

fn is_namesake(claim: &Claim, rule: &Rule) -> bool {
    claim.rule.rsplit(['/', '.']).next() == Some(rule.name)
}

pub(super) fn agree(one: &Claim, other: &Claim) -> bool {
    one.rule == other.rule
        || one.cwes.iter().any(|cwe| other.cwes.iter().any(|it| are_related(*cwe, *it)))
}

pub(super) fn are_related(one: u16, other: u16) -> bool {
    let mut rows = VULNERABILITIES.iter().chain(BUGS);
    (one == other && !is_vague(one)) || rows.any(|row| row.contains(&one) && row.contains(&other))
}
