package dev.espalier.editor.panels.rules;

import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TileRules.Group;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The rules being edited and the chosen one. Each change shows at once, and is one step of the history. For the UI thread. */
public final class RuleEditorModel {
    private static final TypeInfo<TileRules> TYPE = new Registry().type(TileRules.class);

    /** A group, or with a rule one of its rules, by their ids. */
    record Place(int group, @Nullable Integer rule) {}

    /** Whether the next click in the viewport chooses the rule that placed a tile. */
    public final BooleanProperty picking = new SimpleBooleanProperty();

    final ObjectProperty<@Nullable Place> chosen = new SimpleObjectProperty<>();
    final WorldSession session;

    private final List<Runnable> listeners = new ArrayList<>();
    private @Nullable RuleTarget target;
    private TileRules rules = new TileRules();
    private boolean loaded;
    private int pending;
    private int generation;

    public RuleEditorModel(WorldSession session) {
        this.session = session;
        chosen.addListener((property, before, now) -> changed());
    }

    /** Listens for other rules, another layer or another chosen rule. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    private void changed() {
        List.copyOf(listeners).forEach(Runnable::run);
    }

    /** Call it again whenever the layer or its stored rules may have changed. */
    public void follow(@Nullable RuleTarget next) {
        boolean same = next != null && target != null && next.rulesKey().equals(target.rulesKey());
        target = next;
        if (!same) {
            loaded = false;
            rules = new TileRules();
            chosen.set(null);
        }
        changed();
        reread();
    }

    private void reread() {
        int asked = ++generation;
        if (target != null && pending == 0) {
            session.reportFailure("Reading the rules", target.read().thenAccept(stored -> {
                TileRules sound = withoutNulls(stored);
                if (asked == generation && !(loaded && TYPE.toValue(sound).equals(TYPE.toValue(rules)))) {
                    rules = sound;
                    loaded = true;
                    changed();
                }
            }));
        }
    }

    /** An edit elsewhere may have left a null in any list. */
    private static TileRules withoutNulls(TileRules stored) {
        TileRules it = copy(stored);
        it.groups = present(it.groups);
        it.valueGroups = present(it.valueGroups);
        it.valueGroups.replaceAll(
                group -> new TileRules.ValueGroup(Objects.toString(group.name(), ""), present(group.values())));
        for (Group group : it.groups) {
            group.name = Objects.toString(group.name, "");
            group.biomes = present(group.biomes);
            group.rules = present(group.rules);
            for (TileRule rule : group.rules) {
                rule.pattern = present(rule.pattern);
                rule.tiles = present(rule.tiles);
            }
        }
        return it;
    }

    static <T> List<T> present(@Nullable List<T> list) {
        List<T> kept = new ArrayList<>(list == null ? List.of() : list);
        kept.removeIf(Objects::isNull);
        return kept;
    }

    static TileRules copy(TileRules rules) {
        return TYPE.fromValue(TYPE.toValue(rules), null);
    }

    boolean isReady() {
        return target != null && loaded;
    }

    RuleTarget target() {
        return Objects.requireNonNull(target);
    }

    /** Not to be changed. It is another object after each change. */
    public TileRules rules() {
        return rules;
    }

    @Nullable
    Group group() {
        return groupIn(rules, chosen.get());
    }

    public @Nullable TileRule rule() {
        return ruleIn(rules, chosen.get());
    }

    /** The rules whose cells the viewport marks: the chosen one, or all of the chosen group. */
    public List<TileRule> highlighted() {
        Group group = group();
        TileRule rule = rule();
        return rule != null ? List.of(rule) : group == null ? List.of() : group.rules;
    }

    public void choose(TileRule rule) {
        rules.groups.stream()
                .filter(group -> group.rules.contains(rule))
                .forEach(group -> chosen.set(new Place(group.id, rule.id)));
    }

    static @Nullable Group groupIn(TileRules rules, @Nullable Place place) {
        return rules.groups.stream()
                .filter(it -> place != null && it.id == place.group)
                .findFirst()
                .orElse(null);
    }

    static @Nullable TileRule ruleIn(TileRules rules, @Nullable Place place) {
        Group group = groupIn(rules, place);
        return group == null || place == null
                ? null
                : group.rules.stream()
                        .filter(it -> Objects.equals(place.rule, it.id))
                        .findFirst()
                        .orElse(null);
    }

    /** Every rule, in the order in which they are tried. */
    List<Place> order() {
        return rules.groups.stream()
                .flatMap(group -> group.rules.stream().map(rule -> new Place(group.id, rule.id)))
                .toList();
    }

    /** Changes a copy of the rules, and stores it unless it is the same. */
    void edit(String label, Consumer<TileRules> change) {
        if (!isReady() || !session.editable().get()) {
            changed();
            return;
        }
        TileRules next = copy(rules);
        change.accept(next);
        if (TYPE.toValue(next).equals(TYPE.toValue(rules))) {
            changed();
            return;
        }
        Map<String, String> renamed = new HashMap<>();
        for (Group before : rules.groups) {
            Group after = groupIn(next, new Place(before.id, null));
            if (after != null && !after.name.equals(before.name)) {
                renamed.put(before.name, after.name);
            }
        }
        rules = next;
        pending++;
        generation++;
        changed();
        session.reportFailure(label, target().write(label, next, renamed).whenComplete((done, failure) -> {
            pending--;
            reread();
        }));
    }

    void editRule(@Nullable Place place, String label, Consumer<TileRule> change) {
        edit(label, all -> Optional.ofNullable(ruleIn(all, place)).ifPresent(change));
    }

    void editGroup(@Nullable Place place, String label, Consumer<Group> change) {
        edit(label, all -> Optional.ofNullable(groupIn(all, place)).ifPresent(change));
    }

    /** Random, so that the additions of two branches do not collide in a merge. */
    private static int newId() {
        return ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE);
    }

    static String unusedName(String stem, Stream<String> names) {
        Set<String> taken = names.collect(Collectors.toSet());
        String name = stem;
        for (int number = 2; taken.contains(name); number++) {
            name = stem + number;
        }
        return name;
    }

    private static Group newGroup(TileRules all) {
        Group group = new Group();
        group.id = newId();
        group.name = unusedName("Rules", all.groups.stream().map(it -> it.name));
        return group;
    }

    /** Before the chosen group. */
    void addGroup() {
        Group group = newGroup(rules);
        int index = Math.max(0, rules.groups.indexOf(group()));
        edit("Add a group of rules", all -> all.groups.add(index, group));
        chosen.set(new Place(group.id, null));
    }

    /** Before the chosen rule, as an earlier rule wins. It starts by asking for the grid's first value. */
    void addRule() {
        TileRule rule = new TileRule();
        rule.id = newId();
        List<IntGrid.Meaning> meanings = target().meanings();
        rule.pattern = List.of(
                ". . .", ". " + (meanings.isEmpty() ? "*" : meanings.get(0).value()) + " .", ". . .");
        Group group = Objects.requireNonNullElseGet(
                group(), () -> rules.groups.isEmpty() ? newGroup(rules) : rules.groups.get(0));
        int index = Math.max(0, group.rules.indexOf(rule()));
        Place place = new Place(group.id, rule.id);
        edit("Add a rule", all -> {
            if (all.groups.isEmpty()) {
                all.groups.add(group);
            }
            Objects.requireNonNull(groupIn(all, place)).rules.add(index, rule);
        });
        chosen.set(place);
    }

    void duplicate(Place place) {
        TileRules spare = copy(rules);
        Group group = groupIn(spare, place);
        TileRule rule = ruleIn(spare, place);
        if (group != null && rule != null) {
            int index = group.rules.indexOf(rule);
            rule.id = newId();
            editGroup(place, "Duplicate a rule", it -> it.rules.add(index + 1, rule));
            chosen.set(new Place(group.id, rule.id));
        } else if (group != null) {
            group.id = newId();
            group.name = unusedName(group.name, rules.groups.stream().map(it -> it.name));
            group.rules.forEach(it -> it.id = newId());
            edit("Duplicate a group of rules", all -> all.groups.add(spare.groups.indexOf(group) + 1, group));
            chosen.set(new Place(group.id, null));
        }
    }

    void remove(Place place) {
        if (place.rule == null) {
            edit("Delete a group of rules", all -> all.groups.remove(groupIn(all, place)));
        } else {
            editGroup(place, "Delete a rule", group -> group.rules.removeIf(it -> place.rule.equals(it.id)));
        }
    }

    /** Puts a rule or a group where another is. A rule that is put on a group becomes its first. */
    void move(Place from, Place to) {
        edit(from.rule == null ? "Reorder a group of rules" : "Reorder a rule", all -> {
            Group source = groupIn(all, from);
            Group destination = groupIn(all, to);
            TileRule rule = ruleIn(all, from);
            if (source != null && destination != null && from.rule == null) {
                int index = all.groups.indexOf(destination);
                all.groups.remove(source);
                all.groups.add(index, source);
            } else if (source != null && destination != null && rule != null) {
                int index = destination.rules.indexOf(ruleIn(all, to));
                boolean downwards = all.groups.indexOf(destination) > all.groups.indexOf(source);
                source.rules.remove(rule);
                destination.rules.add(index < 0 ? 0 : downwards ? index + 1 : index, rule);
            }
        });
        chosen.set(from.rule == null ? from : new Place(to.group, from.rule));
    }

    /** Moves a rule or a group one place. At the end of its group, a rule goes into the next. */
    void step(Place place, int by) {
        Group group = groupIn(rules, place);
        if (group == null) {
            return;
        }
        int next = group.rules.indexOf(ruleIn(rules, place)) + by;
        int neighbour = rules.groups.indexOf(group) + by;
        if (place.rule != null && next >= 0 && next < group.rules.size()) {
            move(place, new Place(group.id, group.rules.get(next).id));
        } else if (neighbour >= 0 && neighbour < rules.groups.size()) {
            Place other = new Place(rules.groups.get(neighbour).id, null);
            if (place.rule == null || by > 0) {
                move(place, other);
            } else {
                edit(
                        "Reorder a rule",
                        all -> all.groups
                                .get(neighbour)
                                .rules
                                .add(all.groups.get(neighbour + 1).rules.remove(0)));
                chosen.set(new Place(other.group, place.rule));
            }
        }
    }
}
