package burnish.explore;

import burnish.holders.Holders;
import burnish.mocks.Directory;
import burnish.mocks.Documents;
import burnish.mocks.Mocks;
import burnish.mocks.SpringObjects;
import burnish.probe.ClassFacts;
import burnish.probe.Focus;
import burnish.probe.MethodFacts;
import burnish.probe.Program;
import burnish.probe.Trace;
import burnish.values.Dice;
import burnish.values.Extension;
import burnish.values.Generator;
import burnish.values.Scope;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The class under test, with all that a search for its tests shares. */
final class Setting {
  final Quest quest;
  final Program program;
  final Focus focus;
  final Trace trace;
  final Scope scope;
  final List<Extension> extensions = new ArrayList<>();
  final Generator values;
  final Dice dice;
  final Switches switches;

  /** Null unless the class looks something up, and mocks can be had. */
  Directory directory;

  /** `models` loads the classes that plans are made from. No code of theirs is run. */
  Setting(Quest quest, ClassLoader models, Set<String> obstacles) throws ClassNotFoundException {
    this.quest = quest;
    program = new Program(quest.production, quest.tests, ClassLoader.getSystemClassLoader());
    Class<?> target = Class.forName(quest.name, false, models);
    focus = program.focus(quest.name);
    trace = focus.trace();
    scope = new Scope(target, quest.level, new TreeSet<>(program.classes()), this::parameterNames);
    extensions.add(new Holders(scope));
    extensions.add(new SpringObjects(scope));
    extensions.add(new Documents(scope));
    switches = new Switches(scope, program);
    extensions.add(switches);
    if (quest.mayMock) {
      try {
        Mocks mocks = new Mocks(scope, program);
        extensions.add(mocks);
        Directory lookups = new Directory(mocks, scope, program);
        if (lookups.isNeeded()) {
          directory = lookups;
          extensions.add(lookups);
        }
      } catch (ReflectiveOperationException unknown) {
        obstacles.add("this version of Mockito can't be used: " + unknown);
      }
    }
    values = new Generator(scope, quest.seed, program::concreteSubtypes, extensions);
    dice = values.dice;
    focus.classes.forEach(type -> dice.general.add(type.constants));
    dice.general.add(focus.testConstants());
  }

  /** Null unless the project declares it. */
  MethodFacts facts(Executable member) {
    ClassFacts owner = program.facts(member.getDeclaringClass().getName());
    return owner == null ? null : owner.method(member);
  }

  private List<String> parameterNames(Executable member) {
    MethodFacts facts = facts(member);
    return facts == null ? null : facts.parameterNames;
  }
}
