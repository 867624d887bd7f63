function f(db){ db.sink.call(db, source()); } // expect: flow
function g(db){ [source()].forEach(db.sink); } // expect: flow
