import java.util.*; import ext.Lib;
class References { void a(){ 
 List.of(Lib.source()).forEach(Lib::sink); // expect: flow
 Optional.of(Lib.source()).ifPresent(Lib::sink); // expect: flow
 String s = Lib.source(); List.of(s).forEach(Lib::sink); // expect: flow
} }
