package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.feature.relations.PairEnds;
import dev.espalier.ecs.internal.feature.relations.PairIndex;
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.ecs.internal.feature.relations.RelationPairs;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What an edit did to one entity's pairs. Undoing it leaves alone the pairs that the game has changed since.
 *
 * @param removed by the index that each had
 */
record PairChange(PairIndex index, long source, SortedMap<Integer, RelationPair> removed, List<RelationPair> added)
        implements UndoTombstone {

    @Override
    public List<Trace> traces() {
        return List.of(new Trace.Written(source, index.pool(), FieldPath.root()));
    }

    /** Gives an entity exactly these pairs. */
    static PairChange make(PatchJournal journal, PairIndex index, long source, List<RelationPair> next) {
        index.requireLoaded(source);
        List<RelationPair> before = index.pairs(HandleBits.index(source));
        Set<RelationPair> had = identities(before);
        Set<RelationPair> has = identities(next);
        SortedMap<Integer, RelationPair> removed = new TreeMap<>();
        for (int place = 0; place < before.size(); place++) {
            if (!has.contains(before.get(place))) {
                removed.put(place, before.get(place));
            }
        }
        journal.swap(source, new HeldComponent(index.pool(), next.isEmpty() ? null : new RelationPairs(next), null));
        return new PairChange(
                index,
                source,
                removed,
                next.stream().filter(pair -> !had.contains(pair)).toList());
    }

    /** A pair that is written again counts as changed, so that the first inverse of a drag undoes all of it. */
    private static Set<RelationPair> identities(List<RelationPair> pairs) {
        Set<RelationPair> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(pairs);
        return set;
    }

    /** Removes from live entities every pair that has one of these entities at an end. */
    static List<PairChange> dropMentions(PatchJournal journal, List<Long> doomed) {
        PairIndex index = PairIndex.find(journal.world());
        if (index == null) {
            return List.of();
        }
        Set<Long> dead = new HashSet<>(doomed);
        int[] sources = doomed.stream()
                .flatMapToInt(entity -> Arrays.stream(index.mentioning(entity)))
                .distinct()
                .toArray();
        List<PairChange> changes = new ArrayList<>();
        for (int slot : sources) {
            List<RelationPair> rest = index.pairs(slot).stream()
                    .filter(pair -> !pair.mentions(dead::contains))
                    .toList();
            changes.add(make(journal, index, journal.world().entities().next(slot), rest));
        }
        return changes;
    }

    /** The pairs that were dropped later, from sources that were unloaded or destroyed when these entities died. */
    static List<PairChange> droppedLate(PatchJournal journal, List<Long> revived) {
        PairIndex index = PairIndex.find(journal.world());
        if (index == null) {
            return List.of();
        }
        Map<Long, SortedMap<Integer, RelationPair>> bySource = new LinkedHashMap<>();
        for (long entity : revived) {
            List<PairIndex.Dropped> dropped = index.takeDropped(entity);
            journal.onRollback(() -> dropped.forEach(one -> index.keepDropped(entity, one)));
            dropped.forEach(one -> bySource.computeIfAbsent(one.source(), first -> new TreeMap<>())
                    .put(one.place(), one.pair()));
        }
        return bySource.entrySet().stream()
                .map(lost -> new PairChange(index, lost.getKey(), lost.getValue(), List.of()))
                .toList();
    }

    @Override
    public Edit restore(PatchJournal journal) {
        WorldLookup.entity(journal.world(), HandleBits.text(source));
        return journal.tokenFor(takeBack(journal));
    }

    /** As {@link #takeBack}, for a source that may have died or been unloaded since. */
    void takeBackIfAlive(PatchJournal journal) {
        if (index.isUnloaded(source)) {
            EntityUnloader.changeHeld(
                    journal.world(),
                    source,
                    index.pool(),
                    held -> new RelationPairs(takenBack(held == null ? List.of() : ((RelationPairs) held).pairs())),
                    journal::onRollback);
        } else if (!index.isGone(source)) {
            takeBack(journal);
        }
    }

    private PairChange takeBack(PatchJournal journal) {
        return make(journal, index, source, takenBack(index.pairs(HandleBits.index(source))));
    }

    private List<RelationPair> takenBack(List<RelationPair> now) {
        List<RelationPair> pairs = new ArrayList<>(now);
        Set<PairEnds> taken = added.stream().map(index::ends).collect(Collectors.toSet());
        removed.values().forEach(pair -> taken.add(index.displacedBy(pair)));
        pairs.removeIf(pair -> taken.contains(index.ends(pair))
                || taken.contains(index.ends(pair).anyTarget()));
        removed.forEach((place, pair) -> {
            if (!pair.mentions(index::isGone)) {
                pairs.add(Math.min(place, pairs.size()), pair);
            }
        });
        return pairs;
    }
}
