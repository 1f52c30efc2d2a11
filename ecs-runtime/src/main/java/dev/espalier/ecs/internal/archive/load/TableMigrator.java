package dev.espalier.ecs.internal.archive.load;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.migration.MigrationRunner;
import dev.espalier.reflect.internal.migration.RenameCheck;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.migration.UnknownName;
import dev.espalier.reflect.internal.migration.UnknownNameChoice;
import dev.espalier.reflect.internal.migration.ValueNameUpdater;
import dev.espalier.reflect.internal.values.NameSuggestions;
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
final class TableMigrator implements ValueNameUpdater.Listener {
    private static final String STRICT = ", and this load is strict";

    private final TypeDef type;
    private final ReferenceRelinker relinker;
    private final Mode mode;
    private final List<TypeEvolution> evolutions;
    private final MigrationRunner upgrade;
    private final ValueNameUpdater fitter;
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
     * @param evolutions the table's own type first, then its parts
     */
    TableMigrator(
            Schema stored,
            Schema today,
            Registry migrations,
            List<TypeEvolution> evolutions,
            ReferenceRelinker relinker,
            Mode mode) {
        TypeDef from = evolutions.get(0).stored();
        this.type = evolutions.get(0).current();
        this.relinker = relinker;
        this.mode = mode;

        this.evolutions = evolutions;
        // A file that still needs the game's migration is valid.
        migrates = evolutions.stream().anyMatch(each -> !each.migrations().isEmpty());
        waits = mode == Mode.VALIDATE && migrates;
        upgrade = new MigrationRunner(stored, waits ? List.of(new TypeEvolution(from, from)) : evolutions, migrations);
        renames = new RenameCheck(today, evolutions);
        fitter = new ValueNameUpdater(today, this);
        retyped = evolutions.stream().anyMatch(TypeEvolution::retypes);
    }

    /** Whether the values are in an older form that only the game can read, so that they cannot be checked here. */
    boolean needsGameMigration() {
        return waits;
    }

    /** Lists the differences between the types, if the load is strict. */
    void checkTypes() {
        if (mode == Mode.STRICT) {
            evolutions.forEach(each -> each.differences().forEach(text -> refuse(FieldPath.root(), text)));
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
            ValueNameUpdater.Listener kept = new ValueNameUpdater.Listener() {
                @Override
                public UnknownNameChoice unknown(FieldPath path, UnknownName unknown, List<String> options) {
                    if (listed.add(unknown.key())) {
                        relinker.warning(
                                path,
                                "the class has no such field, so the game does not see it, though it is saved again"
                                        + NameSuggestions.didYouMean(unknown.name(), options));
                    }
                    return UnknownNameChoice.KEEP;
                }
            };
            var unused = fitter.with(kept).fit(type, value);
        }
    }

    @Override
    public UnknownNameChoice unknown(FieldPath path, UnknownName unknown, List<String> options) {
        // An unknown constant or case does not fit, which conforming lists.
        if (unknown.sort() == UnknownName.Sort.FIELD && mode == Mode.STRICT) {
            refuse(path, unknown.owner() + " has no field " + unknown.name());
        } else if (unknown.sort() == UnknownName.Sort.FIELD && mode == Mode.VALIDATE) {
            relinker.warning(
                    path, "the schema has no such field" + NameSuggestions.didYouMean(unknown.name(), options));
        }
        return UnknownNameChoice.KEEP;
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
