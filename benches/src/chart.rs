//! A picture of the ratios: two columns of bars, on a logarithmic scale.

use svg::Document;
use svg::node::element::{Group as Layer, Line, Rectangle, Style, Text, Title};

use crate::results::{GOAL, Group, Row, Score, figure, groups};

const MARGIN: f64 = 24.0;
const TOP: f64 = 104.0;
const LINE: f64 = 15.0;
/// The height of a group's heading and scale, with the gap above them.
const HEAD: f64 = 54.0;

// Across a column: names, then bars, then figures.
const NAMES: f64 = 290.0;
const DOUBLING: f64 = 20.0;
const COLUMN: f64 = 502.0;

/// A bar stops at 2 to these powers.
const SCALE: [i32; 2] = [-4, 4];

/// The picture has its own background, so it reads on any page.
const STYLE: &str = "
text { font: 11px system-ui, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.card { fill: #fff; stroke: #d1d9e0 } .stripe { fill: #f4f6f8 }
.title { font-size: 20px; font-weight: 600 } .heading { font-size: 14px; font-weight: 600 }
.lead { font-size: 13px } .quiet { fill: #59636e } .tick { font-size: 10px }
.grid { stroke: #e1e6eb } .par { stroke: #59636e } .goal { stroke: #0b8a7a; stroke-dasharray: 3 2 }
.slower { fill: #d1493f } .faster { fill: #e3a72f } .met { fill: #0b8a7a }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .quiet { fill: #9198a1 }
  .card { fill: #0d1117; stroke: #3d444d } .stripe { fill: #151b23 }
  .grid { stroke: #262c36 } .par { stroke: #9198a1 } .goal { stroke: #35c2ae }
  .slower { fill: #f0746a } .met { fill: #35c2ae }
}";

pub fn draw(all: &[Row]) -> Document {
    let groups = groups(all);
    let tallest = |split| {
        let (left, right) = groups.split_at(split);
        height(left).max(height(right))
    };
    let split = (0..=groups.len()).min_by(|&a, &b| tallest(a).total_cmp(&tallest(b))).unwrap_or(0);
    let size = (2.0 * COLUMN + 3.0 * MARGIN, TOP + tallest(split) + MARGIN);

    let Score { rows, at_goal, mean } = Score::of(all);
    let title = "How many times as fast as the fastest peer";
    let lead =
        format!("{at_goal} of {rows} rows at {GOAL}× or more. Geometric mean {}×.", figure(mean));
    let mut picture = Document::new()
        .set("viewBox", (0.0, 0.0, size.0, size.1))
        .set("width", size.0)
        .set("role", "img")
        .add(Title::new(title))
        .add(Style::new(STYLE))
        .add(block("card", (0.5, 0.5), (size.0 - 1.0, size.1 - 1.0)).set("rx", 8))
        .add(text("title", (MARGIN, 42.0), title))
        .add(text("lead quiet", (MARGIN, 64.0), &lead));
    let keys = [("slower", "slower"), ("faster", "faster"), ("met", &format!("{GOAL}× or more"))];
    for (place, (class, meaning)) in (0..).zip(keys) {
        let x = MARGIN + 72.0 * f64::from(place);
        picture = picture.add(block(class, (x, 79.0), (14.0, 9.0)).set("rx", 2)).add(text(
            "quiet",
            (x + 19.0, 87.5),
            meaning,
        ));
    }
    for (x, column) in [(MARGIN, &groups[..split]), (COLUMN + 2.0 * MARGIN, &groups[split..])] {
        for (above, group) in column.iter().enumerate() {
            let y = TOP + height(&column[..above]) + HEAD;
            picture = picture.add(panel(group).set("transform", format!("translate({x} {y})")));
        }
    }
    picture
}

fn height(groups: &[Group<'_>]) -> f64 {
    groups.iter().map(|group| HEAD + LINE * f64::from(Score::of(group.rows).rows)).sum()
}

/// Where a ratio is, across a column.
fn across(ratio: f64) -> f64 {
    let [least, most] = SCALE.map(f64::from);
    (NAMES + 12.0 + DOUBLING * (ratio.log2().clamp(least, most) - least)).round()
}

/// One group, with the top of its first row at 0.
fn panel(group: &Group<'_>) -> Layer {
    let Score { rows, at_goal, mean } = Score::of(group.rows);
    let score = format!("{at_goal} of {rows} at {GOAL}× or more, mean {}×", figure(mean));
    let mut layer = Layer::new().add(text("heading", (0.0, -22.0), group.heading)).add(text(
        "quiet",
        (0.0, -6.0),
        &score,
    ));
    for line in (0..rows).step_by(2) {
        layer = layer.add(block("stripe", (0.0, LINE * f64::from(line)), (COLUMN, LINE)));
    }
    let rule = |class, ratio| {
        let (x, end) = (across(ratio), LINE * f64::from(rows));
        Line::new().set("class", class).set("x1", x).set("x2", x).set("y1", -2).set("y2", end)
    };
    for power in SCALE[0]..=SCALE[1] {
        layer = layer.add(rule("grid", 2_f64.powi(power)));
    }
    let ticks =
        [("1/16", 0.0625), ("1/4", 0.25), ("1×", 1.0), ("2×", 2.0), ("4×", 4.0), ("16×", 16.0)];
    for (name, ratio) in ticks {
        layer =
            layer.add(text("tick quiet", (across(ratio), -6.0), name).set("text-anchor", "middle"));
    }
    for (line, row) in (0..).zip(group.rows) {
        layer = layer.add(bar(row, LINE * f64::from(line)));
    }
    layer.add(rule("par", 1.0)).add(rule("goal", GOAL))
}

fn bar(row: &Row, y: f64) -> Layer {
    let class = match row.ratio() {
        ..1.0 => "slower",
        ..GOAL => "faster",
        _ => "met",
    };
    let (par, end) = (across(1.0), across(row.ratio()));
    let ending = |x, words: &str| text("row", (x, y + 11.5), words).set("text-anchor", "end");
    Layer::new()
        .add(ending(NAMES, &row.name))
        .add(block(class, (par.min(end), y + 3.0), ((end - par).abs().max(2.0), LINE - 6.0)))
        .add(ending(COLUMN - 4.0, &figure(row.ratio())))
}

fn text(class: &str, (x, y): (f64, f64), words: &str) -> Text {
    Text::new(words).set("class", class).set("x", x).set("y", y)
}

fn block(class: &str, (x, y): (f64, f64), (width, height): (f64, f64)) -> Rectangle {
    Rectangle::new()
        .set("class", class)
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
}
