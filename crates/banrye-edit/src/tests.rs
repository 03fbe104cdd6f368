use crate::tree::Tree;
use crate::{Code, Dialect, Edit, Owner, readings};

const DIALECTS: [Dialect; 5] =
    [Dialect::Python, Dialect::Java, Dialect::C, Dialect::Cpp, Dialect::JavaScript];

/// A whole program with this line in it, and that line's number.
fn program(dialect: Dialect, line: &str) -> (String, u32) {
    let (before, after) = match dialect {
        Dialect::Python => (
            "MOD = 998244353\nn, k = map(int, input().split())\na = [0] * n\nfor i in range(n):\n    k += a[i]\n    ",
            "\n",
        ),
        Dialect::JavaScript => (
            "const MOD = 998244353\nlet n = 1, k = 2, a = []\nfor (let i = 0; i < n; i++) {\n  k += a[i]\n  ",
            "\n}\n",
        ),
        Dialect::Java => (
            "class Main { static final int MOD = 998244353;\n void f(int n, int k, int[] a, String s) {\n for (int i = 0; i < n; i++) {\n  k += a[i];\n  ",
            "\n} } }\n",
        ),
        Dialect::C | Dialect::Cpp => (
            "#define MOD 998244353\n#define rep(i, n) for (int i = 0; i < (n); i++)\nvoid f(int n, int k, int *a) {\n rep(i, n) {\n  k += a[i];\n  ",
            "\n} }\n",
        ),
    };
    (format!("{before}{line}{after}"), before.matches('\n').count() as u32 + 1)
}

fn all_edits(code: &Code) -> Vec<Edit> {
    code.edits(&|_| true, &["Yes".to_owned()])
}

const SLIPS: &[(Dialect, &str, &str)] = &[
    (Dialect::Python, "if a[i] < k: k = i", "if a[i] <= k: k = i"),
    (Dialect::Python, "if k in a and n: k = 1", "if k not in a and n: k = 1"),
    (Dialect::Python, "if k > 1: k //= 2", "while k > 1: k //= 2"),
    (Dialect::Python, "for j in range(n - k): a[j] = i", "for j in range(n - k + 1): a[j] = i"),
    (Dialect::Python, "k = a[i] * n", "k = a[i] * (n - 1)"),
    (Dialect::Python, "k = a[i] * n", "k = a[i] * n % MOD"),
    (Dialect::Python, "k = a[n]", "k = a[i]"),
    (Dialect::Python, "k = a[i]", "k = max(k, a[i])"),
    (Dialect::Python, "k = int(n * n / 2)", "k = n * n // 2"),
    (Dialect::Python, "k = n + i // 2", "k = (n + i) // 2"),
    (Dialect::Python, "print('YES')", "print('Yes')"),
    (Dialect::Python, "print(a)", "# print(a)"),
    (Dialect::Python, "if k: break", "if k: continue"),
    (Dialect::Java, "int sum = 0;", "long sum = 0;"),
    (Dialect::Java, "int[] b = new int[n];", "long[] b = new long[n];"),
    (Dialect::Java, "long b = n * k;", "long b = (long) n * k;"),
    (Dialect::Java, "if (s == \"er\") k = 1;", "if (s.equals(\"er\")) k = 1;"),
    (Dialect::Java, "k = Math.min(k, i);", "k = Math.max(k, i);"),
    (Dialect::Java, "k = a[i] - n;", "k = Math.abs(a[i] - n);"),
    (Dialect::Java, "int m = 998255353;", "int m = 998244353;"),
    (Dialect::C, "int b[100];", "int b[1000];"),
    (Dialect::C, "k = n / i;", "k = (n + i - 1) / i;"),
    (Dialect::C, "for (int j = 0; j < n; i++) k++;", "for (int j = 0; j < n; j++) k++;"),
    (Dialect::Cpp, "rep(j, n) k += j;", "rep(j, n - 1) k += j;"),
    (Dialect::Cpp, "rep(j, n) k += a[j];", "rep(j, n) k += a[i];"),
    (Dialect::Cpp, "k = (n - i) % MOD;", "k = ((n - i) % MOD + MOD) % MOD;"),
    (Dialect::Cpp, "vector<int> b(n + 1);", "vector<long long> b(n + 1);"),
    (Dialect::JavaScript, "a.sort()", "a.sort((a, b) => a - b)"),
    (Dialect::JavaScript, "k = n / 2", "k = Math.floor(n / 2)"),
    (Dialect::JavaScript, "if (k === 1 || n) k = 0", "if (k === 1 && n) k = 0"),
];

#[test]
fn common_slips_are_undone_by_one_edit() {
    for &(dialect, slip, fix) in SLIPS {
        let (text, line) = program(dialect, slip);
        let code = Code::parse(dialect, &text).unwrap();
        let is_fix = |edit: &Edit| edit.line == line && code.edited(edit) == program(dialect, fix).0;
        assert!(all_edits(&code).iter().any(is_fix), "{dialect:?}: {slip}");
    }
}

#[test]
fn an_edit_changes_its_own_line_alone_and_keeps_the_syntax() {
    for &(dialect, slip, _) in SLIPS {
        let (text, _) = program(dialect, slip);
        let code = Code::parse(dialect, &text).unwrap();
        for edit in all_edits(&code) {
            let edited = code.edited(&edit);
            let changed = (1..).zip(text.lines().zip(edited.lines())).filter(|(_, (old, new))| old != new);
            assert_eq!(changed.map(|(line, _)| line).collect::<Vec<u32>>(), [edit.line], "{edited}");
            assert!(!Tree::parse(dialect, &edited).unwrap().root().has_error(), "{edited}");
        }
    }
}

#[test]
fn a_probed_copy_parses_and_a_complaint_is_traced_to_its_edit() {
    for &(dialect, slip, _) in SLIPS {
        let code = Code::parse(dialect, &program(dialect, slip).0).unwrap();
        let edits = all_edits(&code);
        let switched: Vec<&Edit> = edits.iter().filter(|edit| edit.is_switchable).collect();
        let copy = code.probed(&switched, &[]);
        assert!(!Tree::parse(dialect, &copy.text).unwrap().root().has_error(), "{}", copy.text);
        let is_seventh = |line: &str| pattern!(r"edit(\(\))? == 7\b").is_match(line);
        let line = copy.text.lines().position(is_seventh).unwrap() + 1;
        for complaint in [format!("a.x:{line}:3: error: no"), format!("  File \"a.x\", line {line}")] {
            assert_eq!(copy.blamed(&complaint, "a.x"), [Owner::Edit(7)], "{dialect:?}: {slip}");
        }
    }
}

#[test]
fn a_macro_that_declares_keeps_its_scope_and_every_arm_has_the_declared_type() {
    let text = "#define INT(...) int __VA_ARGS__; in(__VA_ARGS__)\nvoid f(int n, int k) {\n  INT(a, b);\n  long long q = n / k;\n}";
    let code = Code::parse(Dialect::Cpp, text).unwrap();
    let edits = all_edits(&code);
    let copy = code.probed(&edits.iter().filter(|edit| edit.is_switchable).collect::<Vec<_>>(), &[]).text;
    assert!(
        copy.contains("banrye_at(0);INT(a, b);") && copy.contains("? (long long)((double) n / k)"),
        "{copy}"
    );
}

#[test]
fn code_that_does_not_run_gets_no_edits() {
    let code = Code::parse(Dialect::Python, "def unused(x):\n    return x + 1\nprint(2)\n").unwrap();
    let edits = code.edits(&|step| code.steps()[step].line == 3, &[]);
    assert!(!edits.is_empty() && edits.iter().all(|edit| edit.line == 3));
}

#[test]
fn readings_are_found_among_the_programs_own_prints() {
    assert_eq!(readings(b"debug\x1e0 1\n\xff\x1e0 4\n\x1e9 1\n\x1ex\n\x1e2 8\nmore", 3), [4, 0, 8]);
}

#[test]
fn any_text_is_edited_and_probed_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let junk = [
        "(",
        ")",
        "{",
        "}",
        ";",
        ":",
        "\n",
        "\\\n",
        " ",
        "\t",
        "가",
        "\"",
        "#",
        "1e99999999999",
        "-",
        "=",
        "rep(",
    ];
    for round in 0..1_500 {
        let (written_in, slip, _) = SLIPS[rng.usize(..SLIPS.len())];
        let dialect = if round % 4 == 0 { DIALECTS[rng.usize(..DIALECTS.len())] } else { written_in };
        let mut text = program(written_in, slip).0;
        for _ in 0..rng.usize(1..5) {
            let start = text.floor_char_boundary(rng.usize(..text.len()));
            let end = text.floor_char_boundary(start + rng.usize(..4));
            text.replace_range(start..end, junk[rng.usize(..junk.len())]);
        }
        let Some(code) = Code::parse(dialect, &text) else { continue };
        let edits = all_edits(&code);
        let switched: Vec<&Edit> = edits.iter().filter(|edit| edit.is_switchable).collect();
        assert!(code.probed(&switched, &[]).text.len() > text.len(), "{text}");
        assert!(edits.iter().all(|edit| code.edited(edit).lines().count() == text.lines().count()), "{text}");
    }
}
