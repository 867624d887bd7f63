//! The compiled Andersen analysis agrees with the same rules in crepe, an independent engine, on random programs.

use hornbeam_runtime::Table;

crepe::crepe! {
    @input struct Allocates(u32, u32);
    @input struct Assigns(u32, u32);
    @input struct Loads(u32, u32, u32);
    @input struct Stores(u32, u32, u32);
    @input struct Calls(u32, u32, u32);
    @input struct Function(u32, u32, u32);
    @output struct PointsTo(u32, u32);
    @output struct FieldHolds(u32, u32, u32);
    @output struct Empty(u32);
    struct Flows(u32, u32);
    struct Filled(u32);

    PointsTo(variable, object) <- Allocates(variable, object);
    PointsTo(to, object) <- Flows(from, to), PointsTo(from, object);
    PointsTo(to, object) <- Loads(base, field, to), PointsTo(base, owner), FieldHolds(owner, field, object);
    FieldHolds(owner, field, object) <- Stores(from, base, field), PointsTo(base, owner), PointsTo(from, object);
    Flows(from, to) <- Assigns(from, to);
    Flows(argument, parameter) <- Calls(callee, argument, _), PointsTo(callee, object), Function(object, parameter, _);
    Flows(returned, result) <- Calls(callee, _, result), PointsTo(callee, object), Function(object, _, returned);
    Filled(variable) <- PointsTo(variable, _);
    Empty(variable) <- Assigns(_, variable), !Filled(variable);
}

struct Random(u64);

impl Random {
    /// `count` rows whose columns are below `limits`.
    fn rows<const ARITY: usize>(&mut self, count: u32, limits: [u32; ARITY]) -> Vec<[u32; ARITY]> {
        let mut below = |limit: u32| {
            self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (self.0 >> 33) as u32 % limit
        };
        (0..count).map(|_| limits.map(&mut below)).collect()
    }
}

fn sorted(mut table: Table) -> Table {
    table.sort();
    table
}

#[test]
fn agrees_with_crepe_on_random_programs() {
    let mut field_rows = 0;
    for seed in 0..40 {
        let (mut random, variables, objects, fields) = (Random(seed.into()), 10 + seed * 8, 3 + seed, 4);
        let allocates = random.rows(objects, [variables, objects]);
        let assigns = random.rows(variables * 3 / 4, [variables, variables]);
        let loads = random.rows(variables / 3, [variables, fields, variables]);
        let stores = random.rows(variables / 3, [variables, variables, fields]);
        let calls = random.rows(variables / 6, [variables; 3]);
        let functions = random.rows(objects / 2, [objects, variables, variables]);

        let mut oracle = Crepe::new();
        oracle.extend(allocates.iter().map(|&[a, b]| Allocates(a, b)));
        oracle.extend(assigns.iter().map(|&[a, b]| Assigns(a, b)));
        oracle.extend(loads.iter().map(|&[a, b, c]| Loads(a, b, c)));
        oracle.extend(stores.iter().map(|&[a, b, c]| Stores(a, b, c)));
        oracle.extend(calls.iter().map(|&[a, b, c]| Calls(a, b, c)));
        oracle.extend(functions.iter().map(|&[a, b, c]| Function(a, b, c)));
        let (points_to, field_holds, empty) = oracle.run();
        field_rows += field_holds.len();

        let mut solver = crate::solver();
        for (name, rows) in [("allocates", allocates), ("assigns", assigns)] {
            solver.supply(&format!("andersen.{name}"), Table::from_rows(2, rows)).unwrap();
        }
        for (name, rows) in [("loads", loads), ("stores", stores), ("calls", calls), ("function", functions)] {
            solver.supply(&format!("andersen.{name}"), Table::from_rows(3, rows)).unwrap();
        }
        solver.solve(&["andersen.empty"], |_| {}).unwrap();
        for (name, expected) in [
            ("andersen.points_to", Table::from_rows(2, points_to.iter().map(|row| [row.0, row.1]))),
            ("andersen.field_holds", Table::from_rows(3, field_holds.iter().map(|row| [row.0, row.1, row.2]))),
            ("andersen.empty", Table::from_rows(1, empty.iter().map(|row| [row.0]))),
        ] {
            assert_eq!(sorted(solver.table(name).unwrap().clone()), sorted(expected), "{name} with seed {seed}");
        }
    }
    assert!(field_rows > 10_000, "the programs are too sparse to test much: {field_rows}");
}
