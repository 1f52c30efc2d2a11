package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.TombstoneStore;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.access.bodies.BodyTransaction;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.mapping.CopyScope;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The entities last copied in a world with no hierarchy, kept in that world as objects. Unlike an archive, these copies
 * still share the game's textures and sounds, so they can be pasted whole.
 */
public final class CopiedEntities implements TombstoneStore.Tombstone {
    private static final String KEY = "clipboard";
    private static final int BYTES_PER_COMPONENT = 128;

    private record Copy(long original, @Nullable String name, List<HeldComponent> components) {}

    private final String token;
    private final List<Copy> copies = new ArrayList<>();
    private int weight;

    private CopiedEntities(String token) {
        this.token = token;
    }

    /** Replaces the world's earlier copies, and gives the token that pastes these. */
    public static String copy(WorldAccess world, List<String> entities) {
        CopiedEntities copied = new CopiedEntities(world.tombstones().newToken());
        CopyScope together = new CopyScope(LongUnaryOperator.identity());
        long[] originals = entities.stream()
                .mapToLong(text -> WorldLookup.entity(world, text))
                .toArray();
        BodyTransaction.run(world, bodies -> {
            bodies.copying(originals, true);
            for (long entity : originals) {
                List<HeldComponent> components =
                        EntityDuplicator.copyComponents(world, entity, together, UnaryOperator.identity());
                HeapBudget.charge((long) BYTES_PER_COMPONENT * components.size());
                copied.copies.add(new Copy(entity, world.tree().name(entity), components));
                copied.weight += 1 + components.size();
            }
        });
        world.tombstones().keep(KEY, copied);
        return copied.token;
    }

    /** Adds new copies, among which references are relinked, and gives their handles. */
    public static List<String> paste(WorldAccess world, String token) {
        if (!(world.tombstones().peek(KEY) instanceof CopiedEntities copied) || !copied.token.equals(token)) {
            throw new EcsException(EcsException.Reason.EXPIRED, "the game no longer keeps that copy; copy again");
        }
        return PatchJournal.transact(world, true, copied::paste);
    }

    private List<String> paste(PatchJournal journal) {
        List<String> pasted = new ArrayList<>();
        // By slot, since a reference that is an id says nothing of the generation that it was copied in.
        Map<Integer, Long> fresh = new HashMap<>();
        copies.forEach(copy -> fresh.put(HandleBits.index(copy.original()), journal.create()));
        LongUnaryOperator relink = new CopyScope(target -> fresh.getOrDefault(
                HandleBits.index(target), journal.world().entities().isAlive(target) ? target : HandleBits.NONE));
        for (Copy copy : copies) {
            long entity = relink.applyAsLong(copy.original());
            journal.rename(entity, EntityDuplicator.freeName(journal.world().tree(), HandleBits.NONE, copy.name()));
            for (HeldComponent held : copy.components()) {
                try {
                    journal.swap(entity, held.copy(relink));
                } catch (ValueException e) {
                    throw new EcsException(
                            EcsException.Reason.EXPIRED,
                            "it cannot be pasted: "
                                    + ValueTrees.place(held.pool().type().shortName(), e.path()) + ": " + e.problem(),
                            e);
                }
            }
            pasted.add(HandleBits.text(entity));
        }
        return pasted;
    }

    @Override
    public int weight() {
        return weight;
    }

    @Override
    public void expire() {}
}
