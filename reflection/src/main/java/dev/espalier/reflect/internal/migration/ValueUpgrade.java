package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.function.Consumer;

/** Brings stored values of one type up to date: the game's migrations, and then a {@link RenameCheck}. Not thread-safe. */
public final class ValueUpgrade {
    private final MigrationRunner upgrade;
    private final RenameCheck check;
    private final boolean migrates;

    /** @throws ValueException if the values are newer than their type, or a step is code that the registry lacks */
    public ValueUpgrade(TypeDef stored, TypeDef current, Schema saved, Schema today, Registry registry) {
        List<TypeEvolution> successions = TypeEvolution.all(stored, current, saved, today);
        upgrade = new MigrationRunner(saved, successions, registry);
        check = new RenameCheck(today, successions);
        migrates = successions.stream().anyMatch(TypeEvolution::needsTheGame);
    }

    /** Whether it runs any code of the game's. */
    public boolean migrates() {
        return migrates;
    }

    /** Throws {@link ValueException} if a migration does, or at a likely rename. */
    public Value apply(Value value) {
        return apply(value, rename -> {
            throw rename;
        });
    }

    /** Throws {@link ValueException} if a migration does. */
    public Value apply(Value value, Consumer<ValueException> renames) {
        return check.apply(upgrade.apply(value), renames);
    }
}
