//! Plots as SVG and CSV.

use counterweight::exchange::Chart;

#[test]
fn names_stay_text() {
    for (name, in_csv, in_svg) in [
        ("=1+1", "'=1+1", "=1+1"),
        (" @cost", "' @cost", " @cost"),
        ("-2, \"cold\"", "\"'-2, \"\"cold\"\"\"", "-2, &quot;cold&quot;"),
        ("<b>R&D</b>", "<b>R&D</b>", "&lt;b&gt;R&amp;D&lt;/b&gt;"),
        ("two\nlines", "\"two\nlines\"", "two lines"),
    ] {
        let lines = Chart::new(name, "x", "y").line(name, [[1.0, -2.0]]);
        assert_eq!(lines.to_csv(), format!("\u{feff}x,{in_csv}\r\n1,-2\r\n"));
        assert_eq!(lines.to_svg().matches(&format!(">{in_svg}</")).count(), 3, "{name}");
        let map = Chart::new("", "x", "y").categories(["1"]).heat_row(name, [4.0]);
        assert_eq!(map.to_csv(), format!("\u{feff}y,x 1\r\n{in_csv},4\r\n"));
    }
}

#[test]
fn a_missing_value_is_a_gap() {
    let chart = Chart::new("", "x", "y")
        .line("a", [[1.0, 5.0], [2.0, f64::NAN], [3.0, 6.0]])
        .band("b", [[3.0, 4.0, 8.0]])
        .bars("c", [[4.0, f64::INFINITY]]);
    let csv = "\u{feff}x,a,\"b, low\",\"b, high\",c\r\n1,5,,,\r\n2,,,,\r\n3,6,4,8,\r\n4,,,,\r\n";
    assert_eq!(chart.to_csv(), csv);
    assert_eq!(chart.to_svg().matches("<circle").count(), 2);
    for svg in [chart.to_svg(), Chart::new("", "", "").to_svg()] {
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}
