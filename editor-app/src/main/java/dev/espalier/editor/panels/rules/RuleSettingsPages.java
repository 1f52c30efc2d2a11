package dev.espalier.editor.panels.rules;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TileRules.Group;
import dev.espalier.ecs.level.TileRules.ValueGroup;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The forms for a group of rules, and for what all of a layer's rules share. */
final class RuleSettingsPages {
    final RuleForm<Group> group;
    final VBox layer;

    private final RuleEditorModel model;
    private final RuleForm<AutoTiles> settings;
    private final VBox valueGroups = new VBox(4);
    private List<Object> listed = List.of();

    RuleSettingsPages(RuleEditorModel model) {
        this.model = model;
        group = new RuleForm<>(
                (name, change) -> model.editGroup(model.chosen.get(), "Change a group of rules: " + name, change));
        group.row("Name", group.text("Group name", it -> it.name, text -> text, (it, name) -> it.name = name));
        group.row(
                "Runs",
                group.flag("Enabled", "Whether its rules run at all", it -> it.enabled, (it, on) -> it.enabled = on));
        group.row(
                "",
                group.flag(
                        "Only where switched on",
                        "An optional group runs only on the layers that switch it on",
                        it -> it.optional,
                        (it, on) -> it.optional = on));
        CheckBox here = new CheckBox("Switched on in this layer");
        here.setOnAction(event -> switchHere(here.isSelected()));
        group.row("", here);
        group.onShow(it -> {
            here.setDisable(!it.optional);
            here.setSelected(switchedOn().contains(it.name));
        });
        TextField biomes = group.names("Group biomes", it -> it.biomes, (it, names) -> it.biomes = names);
        biomes.setPromptText("Any, or such as: cave, ice");
        group.row("In biomes", biomes);
        group.row(
                "",
                group.flag(
                        "Needs all of them",
                        "Otherwise one of them is enough",
                        it -> it.allBiomes,
                        (it, on) -> it.allBiomes = on));

        settings = new RuleForm<>(this::changeLayer);
        settings.row(
                "Seed",
                settings.number(
                        "Seed", Integer.MIN_VALUE, Integer.MAX_VALUE, 1, it -> it.seed, (it, n) -> it.seed = (int) n),
                Widgets.iconButton(
                        Feather.SHUFFLE,
                        "Another seed",
                        () -> changeLayer(
                                "Seed",
                                it -> it.seed = ThreadLocalRandom.current().nextInt(10_000_000))));
        settings.row("Biomes", settings.names("Layer biomes", it -> it.biomes, (it, names) -> it.biomes = names));
        layer = new VBox(
                8,
                settings.grid,
                Widgets.label("Value groups", Styles.TEXT_BOLD),
                Widgets.paragraph("A pattern can ask for any value of a group, such as all that are solid.", "muted"),
                valueGroups,
                Widgets.button(Feather.PLUS, "Add value group", this::addValueGroup, Styles.FLAT));
    }

    private List<String> switchedOn() {
        return RuleEditorModel.present(model.target().settings().optionalGroups);
    }

    private void switchHere(boolean on) {
        String name = Objects.requireNonNull(model.group()).name;
        List<String> names = switchedOn();
        names.removeIf(name::equals);
        if (on) {
            names.add(name);
        }
        model.target().setLayerField("Switch " + name + (on ? " on" : " off"), "optionalGroups", texts(names));
    }

    private static Value texts(List<String> names) {
        return Value.items(names.stream().map(Value::of).toList());
    }

    /** Each control changes one of two fields, which is then the only one that is sent. */
    private void changeLayer(String name, Consumer<AutoTiles> change) {
        AutoTiles before = model.target().settings();
        AutoTiles after = new AutoTiles();
        after.seed = before.seed;
        after.biomes = RuleEditorModel.present(before.biomes);
        change.accept(after);
        boolean seed = after.seed != before.seed;
        model.target()
                .setLayerField(
                        "Change " + model.target().name() + ": " + name,
                        seed ? "seed" : "biomes",
                        seed ? Value.of(after.seed) : texts(after.biomes));
    }

    void showLayer() {
        settings.show(model.target().settings());
        List<Object> now = List.of(model.rules().valueGroups, model.target().meanings());
        if (!now.equals(listed)) {
            listed = now;
            valueGroups
                    .getChildren()
                    .setAll(IntStream.range(0, model.rules().valueGroups.size())
                            .mapToObj(this::valueGroupRow)
                            .toList());
        }
    }

    private void addValueGroup() {
        model.edit(
                "Add a value group",
                all -> all.valueGroups.add(new ValueGroup(
                        RuleEditorModel.unusedName(
                                "group", all.valueGroups.stream().map(ValueGroup::name)),
                        List.of())));
    }

    private Node valueGroupRow(int index) {
        ValueGroup shown = model.rules().valueGroups.get(index);
        RuleForm<TileRules> form = new RuleForm<>((name, change) -> model.edit("Change a value group", change));
        Node name = form.text(
                "Name of value group " + (index + 1),
                it -> shown.name(),
                this::checkName,
                (it, text) -> rename(it, index, text));
        FlowPane values = new FlowPane(10, 4);
        for (IntGrid.Meaning meaning : model.target().meanings()) {
            Integer value = meaning.value();
            values.getChildren()
                    .add(form.flag(
                            value + " " + Objects.toString(meaning.name(), ""),
                            "Whether this value is in " + shown.name(),
                            it -> shown.values().contains(value),
                            (it, on) -> it.valueGroups.set(
                                    index,
                                    new ValueGroup(
                                            shown.name(),
                                            Stream.concat(
                                                            shown.values().stream()
                                                                    .filter(other -> !other.equals(value)),
                                                            Stream.of(value).filter(any -> on))
                                                    .sorted()
                                                    .toList()))));
        }
        form.show(model.rules());
        Node remove = Widgets.iconButton(Feather.TRASH_2, "Remove the value group " + shown.name(), () -> {
            if (rulesIn(model.rules())
                    .flatMap(rule -> rule.pattern.stream())
                    .anyMatch(use(shown.name()).asPredicate())) {
                model.session.announce("A pattern still asks for " + shown.name() + ".");
            } else {
                model.edit("Remove a value group", all -> all.valueGroups.remove(index));
            }
        });
        return new VBox(4, Widgets.row("rule-controls", name, remove), values);
    }

    private String checkName(String name) {
        if (!name.matches("\\S+")
                || model.rules().valueGroups.stream().anyMatch(it -> it.name().equals(name))) {
            throw new IllegalArgumentException("Type one word that no other value group has.");
        }
        return name;
    }

    private static Stream<TileRule> rulesIn(TileRules all) {
        return all.groups.stream().flatMap(it -> it.rules.stream());
    }

    private static Pattern use(String valueGroup) {
        return Pattern.compile("@" + Pattern.quote(valueGroup) + "(?!\\S)");
    }

    private static void rename(TileRules all, int index, String name) {
        ValueGroup old = all.valueGroups.set(
                index, new ValueGroup(name, all.valueGroups.get(index).values()));
        rulesIn(all)
                .forEach(rule -> rule.pattern = rule.pattern.stream()
                        .map(row -> use(old.name()).matcher(row).replaceAll(Matcher.quoteReplacement("@" + name)))
                        .toList());
    }
}
