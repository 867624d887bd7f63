//! Andersen's points-to analysis agrees with crepe on random facts, however its atoms are ordered.

use hornbeam_runtime::Budget;

use crate::{Numbers, Random, Run};

crepe::crepe! {
    @input struct Address(i32, i32);
    @input struct Assign(i32, i32);
    @input struct Load(i32, i32);
    @input struct Store(i32, i32);
    @output struct PointsTo(i32, i32);

    PointsTo(y, x) <- Address(y, x);
    PointsTo(y, x) <- Assign(y, z), PointsTo(z, x);
    PointsTo(y, w) <- Load(y, x), PointsTo(x, z), PointsTo(z, w);
    PointsTo(z, w) <- Store(y, x), PointsTo(y, z), PointsTo(x, w);
}

fn rules(order: [usize; 3]) -> String {
    let body = |atoms: [&str; 3]| order.map(|place| atoms[place]).join(", ");
    format!(
        ".decl address, assign, load, store, points_to(a: number, b: number)
        points_to(y, x) :- address(y, x).
        points_to(y, x) :- assign(y, z), points_to(z, x).
        points_to(y, w) :- {}.
        points_to(z, w) :- {}.",
        body(["load(y, x)", "points_to(x, z)", "points_to(z, w)"]),
        body(["store(y, x)", "points_to(y, z)", "points_to(x, w)"]),
    )
}

#[test]
fn agrees_with_crepe() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for seed in 0..18 {
        let mut random = Random(seed as u64);
        let mut run = Run::new(&rules(orders[seed % 6]));
        let mut pairs = |name: &str, count: usize| {
            let pairs: Vec<_> = (0..count).map(|_| [random.below(80) as u32, random.below(80) as u32]).collect();
            pairs.iter().for_each(|pair| run.supply(name, pair));
            pairs.into_iter().map(|pair| pair.map(|value| value as i32))
        };
        let mut reference = Crepe::new();
        reference.extend(pairs("address", 40).map(|[a, b]| Address(a, b)));
        reference.extend(pairs("assign", 60).map(|[a, b]| Assign(a, b)));
        reference.extend(pairs("load", 20).map(|[a, b]| Load(a, b)));
        reference.extend(pairs("store", 20).map(|[a, b]| Store(a, b)));
        let expected: Numbers = reference.run().0.into_iter().map(|PointsTo(a, b)| vec![a, b]).collect();
        assert!(expected.len() > 40);
        run.evaluate(&["points_to"], 1 + seed / 6, Budget::default()).unwrap();
        assert_eq!(run.numbers("points_to"), expected, "seed {seed}");
    }
}
