package dev.espalier.ecs.internal.archive.load;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.drift.Choice;
import dev.espalier.reflect.internal.drift.Fitter;
import dev.espalier.reflect.internal.drift.RenameCheck;
import dev.espalier.reflect.internal.drift.Succession;
import dev.espalier.reflect.internal.drift.Unknown;
import dev.espalier.reflect.internal.drift.Upgrade;
import dev.espalier.reflect.internal.tree.Spelling;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Migrates a table's values from their stored type to the pool's type, and reports what is lost. */
final class TableDrift implements Fitter.Listener {
    private static final String STRICT = ", and this load is strict";

    private final TypeDef type;
    private final Relinker relinker;
    private final Mode mode;
    private final List<Succession> successions;
    private final Upgrade upgrade;
    private final Fitter fitter;
    private final RenameCheck renames;
    private final boolean retyped;
    private final boolean waits;
    private final boolean migrates;
    private final Set<String> listed = new HashSet<>();

    /** How much is reported. */
    enum Mode {
        /** What would be lost, once for a table. */
        LOSSES,
        /** Also each unknown field, wherever it is. */
        VALIDATE,
        /** Every difference, as an error. */
        STRICT
    }

    /**
     * Throws {@link ValueException} if the table's values cannot be brought to the pool's version.
     *
     * @param successions the table's own type first, then its parts
     */
    TableDrift(
            Schema stored,
            Schema today,
            Registry migrations,
            List<Succession> successions,
            Relinker relinker,
            Mode mode) {
        TypeDef from = successions.get(0).stored();
        this.type = successions.get(0).current();
        this.relinker = relinker;
        this.mode = mode;

        this.successions = successions;
        // A file that still needs the game's migration is valid.
        migrates = successions.stream().anyMatch(each -> !each.migrations().isEmpty());
        waits = mode == Mode.VALIDATE && migrates;
        upgrade = new Upgrade(stored, waits ? List.of(new Succession(from, from)) : successions, migrations);
        renames = new RenameCheck(today, successions);
        fitter = new Fitter(today, this);
        retyped = successions.stream().anyMatch(Succession::retypes);
    }

    /** Whether the values are in an older form that only the game can read, so that they cannot be checked here. */
    boolean waitsForTheGame() {
        return waits;
    }

    /** Lists the differences between the types, if the load is strict. */
    void checkTypes() {
        if (mode == Mode.STRICT) {
            successions.forEach(each -> each.differences().forEach(text -> refuse(FieldPath.root(), text)));
        }
    }

    /** Whether {@link #migrate} runs any of the game's code. */
    boolean runsMigrations() {
        return migrates;
    }

    /** Whether each value must pass through {@link #migrate}. */
    boolean touchesValues() {
        return upgrade.isNeeded() || retyped || mode != Mode.LOSSES;
    }

    /** Throws {@link ValueException} if the game's migration does. */
    Value migrate(Value stored) {
        Value value = upgrade.apply(stored);
        if (retyped || mode != Mode.LOSSES) {
            var unused = fitter.fit(type, value);
        }
        return value;
    }

    /** Fills in the defaults that conforming a migrated value would not, or reports a likely rename. */
    Value checkRenames(Value value, Consumer<ValueException> found) {
        return renames.apply(value, found);
    }

    /** Lists the fields of a value that its class lacks. */
    void listKept(Value value) {
        if (mode == Mode.LOSSES) {
            Fitter.Listener kept = new Fitter.Listener() {
                @Override
                public Choice unknown(FieldPath path, Unknown unknown, List<String> options) {
                    if (listed.add(unknown.key())) {
                        relinker.warning(
                                path,
                                "the class has no such field, so the game does not see it, though it is saved again"
                                        + Spelling.didYouMean(unknown.name(), options));
                    }
                    return Choice.KEEP;
                }
            };
            var unused = fitter.with(kept).fit(type, value);
        }
    }

    @Override
    public Choice unknown(FieldPath path, Unknown unknown, List<String> options) {
        // An unknown constant or case does not fit, which conforming lists.
        if (unknown.sort() == Unknown.Sort.FIELD && mode == Mode.STRICT) {
            refuse(path, unknown.owner() + " has no field " + unknown.name());
        } else if (unknown.sort() == Unknown.Sort.FIELD && mode == Mode.VALIDATE) {
            relinker.warning(path, "the schema has no such field" + Spelling.didYouMean(unknown.name(), options));
        }
        return Choice.KEEP;
    }

    @Override
    public void renamed(FieldPath path, String member, String name) {
        if (mode == Mode.STRICT) {
            refuse(path, member + " is now " + name);
        }
    }

    @Override
    public void loses(FieldPath path, String what) {
        if (retyped && listed.add(path.toString().replaceAll("\\[\\d+]", "") + what)) {
            relinker.warning(path, "loses " + what + ", here and maybe in later components");
        }
    }

    private void refuse(FieldPath path, String difference) {
        if (listed.add(difference)) {
            relinker.error(path, difference + STRICT);
        }
    }
}
