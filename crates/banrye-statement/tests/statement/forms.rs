//! Saved pages and copied text.

use banrye_statement::{MAX_BYTES, Statement};

use crate::{code, read};

const READ: &str = "N in 1..10^5; A[N] in 0..9";

pub(crate) const KATEX_PAGE: &str = r#"<!doctype html><html><head><title>B - Boxes</title><script>var Input = 1</script></head><body>
<nav>Tasks</nav><p>Time Limit: 3 sec / Memory Limit: 512 MB</p>
<span class="lang-ja"><h3>制約</h3><ul><li><var>1 \le N \le 7</var></li></ul></span>
<span class="lang-en"><h3>Constraints</h3><ul>
<li><span class="katex"><math><annotation>1 \le N \le 10^5</annotation></math><span class="katex-html">1≤N≤105</span></span></li>
<li><var>0 \le A_i \le 9</var></li></ul>
<h3>Input</h3><p>Input is given from Standard Input in the following format:</p><pre><var>N</var>
<var>A_1</var> <var>\ldots</var> <var>A_N</var>
</pre><h3>Output</h3><p>Print it.</p><h3>Sample Input 1 <span class="btn-copy">Copy</span></h3><pre>2
4 5
</pre><h3>Sample Output 1</h3><pre>9
</pre></span></body></html>"#;

const MATHJAX_PAGE: &str = r#"<html><body><div>Input your handle</div><div class="problem-statement">
<div class="header"><div class="title">A. Boxes</div><div><div class="property-title">time limit per test</div>3 seconds</div>
<div><div class="property-title">memory limit per test</div>512 megabytes</div></div>
<div class="section-title">Input</div><p>The first line contains <span class="tex-span"><i>N</i></span> (<span class="tex-span">1 ≤ <i>N</i> ≤ 10<sup>5</sup></span>).
The second line contains $$$N$$$ integers $$$A_1, \ldots, A_N$$$ (<span class="MathJax">0≤Ai≤9</span><script type="math/tex">0 \le A_i \le 9</script>).</p>
<div class="section-title">Output</div><p>Print it.</p><div class="section-title">Example</div>
<div class="title">Input<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>4 5</div></pre>
<div class="title">Output</div><pre>9</pre></div></body></html>"#;

pub(crate) const KATEX_COPY: &str = "Time Limit: 3 sec / Memory Limit: 512 MB\n\nConstraints\n1\n≤\n𝑁\n≤\n10\n5\n1≤N≤10 \n5\n \n\
    0\n≤\n𝐴\n𝑖\n≤\n9\n0≤A \ni\n\u{200b}\n ≤9\nInput\nInput is given from Standard Input in the following format:\n\n𝑁\nN\n\
    𝐴\n1\nA \n1\n\u{200b}\n  \n…\n… \n𝐴\n𝑁\nA \nN\n\u{200b}\n \nOutput\nPrint it.\n\nSample Input 1 Copy\nCopy\n2\n4 5\n\
    Sample Output 1 Copy\nCopy\n9\n\nThey add up to nine.\n";

const KOREAN_COPY: &str = "시간 제한\t메모리 제한\t제출\t맞힌 사람\n3 초\t512 MB\t7\t2\n문제\n합을 구하자.\n\n입력\n첫째 줄에 \n$N$이 주어진다. \n\
    $(1 \\le N \\le 10^5)$\n\n둘째 줄에 \n$N$개의 정수 \n$A_i$가 주어진다. \n$(0 \\le A_i \\le 9)$\n\n출력\n합을 출력한다.\n\n\
    예제 입력 1 복사\n2\n4 5\n예제 출력 1 복사\n9\n";

pub(crate) const MATHJAX_COPY: &str = "A. Boxes\ntime limit per test\n3 seconds\nmemory limit per test\n512 megabytes\ninput\nstandard input\n\
    output\nstandard output\nAdd them.\n\nInput\nThe first line contains integer N\n (1≤N≤105\n).\n\nThe second line contains N\n integers \
    A1,A2,…,AN\n (0≤Ai≤9\n).\n\nOutput\nPrint it.\n\nExample\nInputCopy\n2\n4 5\nOutputCopy\n9\n";

#[test]
fn every_form_gives_the_same_description_samples_and_limits() {
    for (source, site) in [
        (KATEX_PAGE, "atcoder"),
        (MATHJAX_PAGE, "codeforces"),
        (KATEX_COPY, "atcoder"),
        (KOREAN_COPY, "boj"),
        (MATHJAX_COPY, "codeforces"),
    ] {
        for source in [source.to_owned(), source.replace('\n', "\r\n")] {
            let statement = Statement::parse(&source).unwrap();
            let reading = statement.read_input().unwrap();
            assert_eq!((&*code(&reading), statement.site()), (READ, Some(site)), "{source}");
            assert!(
                reading.unread.iter().all(|question| question.contains("meant as")),
                "{:?}",
                reading.unread
            );
            let samples: Vec<_> =
                statement.samples().iter().map(|each| (&*each.input, &*each.output)).collect();
            assert_eq!(samples, [("2\n4 5\n", "9\n")]);
            assert_eq!(
                (statement.time_limit().unwrap().as_secs(), statement.memory_limit()),
                (3, Some(512 << 20))
            );
        }
    }
}

#[test]
fn a_block_in_an_explanation_is_no_sample() {
    let block = |label: &str, text: &str| format!("```{label}\n{text}\n```\n\n");
    let blocks =
        [("input1", "1"), ("output1", "2"), ("output1", "picture"), ("input2", "3"), ("output2", "4")];
    let source =
        format!("## Input\n\nA number.\n\n{}", blocks.map(|(label, text)| block(label, text)).concat());
    let statement = Statement::parse(&source).unwrap();
    let pairs: Vec<_> = statement.samples().iter().map(|sample| (&*sample.input, &*sample.output)).collect();
    assert_eq!(pairs, [("1\n", "2\n"), ("3\n", "4\n")]);
}

#[test]
fn what_copying_has_flattened_is_a_question() {
    assert!(
        matches!(&read(MATHJAX_COPY).unread[..], [question] if question.contains("is 105 meant as 10^5?"))
    );
    let fraction = read(&MATHJAX_COPY.replace("105", "100").replace("Ai≤9", "Ai≤N(N+1)2"));
    assert!(matches!(&fraction.unread[..], [sentence] if sentence.contains("N(N+1)2")));
    // A page keeps its exponents, so its 105 is 105.
    let page = read(&MATHJAX_PAGE.replace("<sup>5</sup>", "5"));
    assert_eq!((&*code(&page), page.unread.len()), ("N in 1..105; A[N] in 0..9", 0));
}

#[test]
fn a_page_of_swea_has_its_samples_under_bare_headings() {
    let source = "1000. 상자 세기\n시간 : 10개 테스트케이스를 합쳐서 C++의 경우 2초 / Java의 경우 4초\n메모리 : 힙, 정적 메모리 합쳐서 256MB 이내\n\
        상자를 세어 보자.\n\n[제약 사항]\n1. N은 2 이상 30 이하의 정수이다.\n2. 각 무게는 1 이상 500 이하의 정수이다.\n\n[입력]\n\
        가장 첫 줄에는 테스트 케이스의 개수 T가 주어지고, 그 아래로 각 테스트 케이스가 주어진다.\n\
        각 테스트 케이스의 첫 번째 줄에 N이 주어지고, 다음 줄에 N개의 무게가 주어진다.\n\n[출력]\n'#t'와 답을 출력한다.\n\n\
        입력\n1\n2\n3 4\n출력\n#1 7\n";
    let statement = Statement::parse(source).unwrap();
    let reading = statement.read_input().unwrap();
    assert_eq!(
        (&*code(&reading), &*reading.unread),
        ("T in 1..10; T times:; N in 2..30; A[N] in 1..500", &[][..])
    );
    assert_eq!((statement.site(), &*statement.samples()[0].output), (Some("swea"), "#1 7\n"));
}

#[test]
fn what_is_no_statement_or_too_large_is_refused() {
    let cause =
        |source: &str| Statement::parse(source).and_then(|statement| statement.read_input()).unwrap_err();
    for (source, words) in [
        (String::new(), "no section"),
        ("n = int(input())\nprint(n)\n".to_owned(), "no section"),
        ("x".repeat(MAX_BYTES as usize + 1), "4 MB"),
        ("<div>".repeat(4_000), "open at once"),
        (format!("Input\n{}", "word ".repeat(30_000)), "100 KB"),
        (format!("Input\n{}", "It is so. ".repeat(500)), "400 sentences"),
    ] {
        assert!(cause(&source).english().contains(words), "{words}");
    }
}
