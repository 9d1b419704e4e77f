package burnish.explore;

import burnish.probe.MethodFacts;
import burnish.values.Pool;
import burnish.values.Signature;
import burnish.values.Value;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A constructor or method that can be a test's call. */
final class Entry {
  private static final int MOST_STRIKES = 2;

  final Signature signature;

  /** Null where the class under test only inherits it, or returns the object that has it. */
  final MethodFacts facts;

  final Pool literals;

  /** Ways to get a receiver of a class that a test can't name. */
  final List<Value> receivers = new ArrayList<>();

  /** The best run so far that shows what it is for. */
  Prospect main;

  /** The getters and fields that have shown what it changes. */
  final Set<Member> effects = new HashSet<>();

  int tries;

  /** How many runs of it a test could repeat. */
  int successes;

  /** How many of its plans made no test. Others are then preferred. */
  int letdowns;

  /** Why its last failed run failed. */
  String trouble;

  private int strikes;

  Entry(Signature signature, MethodFacts facts, Pool literals) {
    this.signature = signature;
    this.facts = facts;
    this.literals = literals;
  }

  /** Notes a run that cost much: one that hung, or spoiled its loader. */
  void strike(String why) {
    strikes++;
    trouble = why;
  }

  boolean isBanned() {
    return strikes >= MOST_STRIKES;
  }

  @Override
  public String toString() {
    String owner = signature.owner.raw.getSimpleName();
    return signature.member instanceof Method ? owner + "." + signature.name() : "new " + owner;
  }
}
