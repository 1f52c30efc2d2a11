package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedAnimation;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedRegion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists the regions and animations that a search of the game has found. Hold the lock of its {@link GameArt}. */
final class ArtLister {
    private final GameArt art;
    private final List<ListedRegion> regions = new ArrayList<>();
    private final List<ListedAnimation> animations = new ArrayList<>();

    ArtLister(GameArt art) {
        this.art = art;
    }

    /** Also gives the texture a number in the {@link TextureCatalog}. */
    void addRegions(Object texture, TextureArt sheet) {
        int id = TextureCatalog.idOf(texture);
        Set<String> listed = new HashSet<>();
        for (TextureArt.Region each : sheet.regions) {
            Object region = each.object().get();
            if (region != null && sheet.name != null && TextureCatalog.isLoaded(texture) && listed.add(each.key())) {
                boolean turned = Boolean.TRUE.equals(GdxFields.find(region, "rotate"));
                regions.add(new ListedRegion(
                        sheet.name + GameArt.REGION_MARK + each.key(), each.caption(), id, each.box(), turned));
            }
        }
    }

    /** Leaves out what is no animation, and one with a frame that has no name. */
    void addAnimation(@Nullable Object animation, ArtPlace place) {
        if (animation == null
                || ArtKind.of(animation.getClass()) != ArtKind.ANIMATION
                || RegionArea.of(animation) == null) {
            return;
        }
        List<String> frames = new ArrayList<>();
        for (Object frame : RegionArea.framesOf(animation)) {
            RegionArea area = RegionArea.of(frame);
            String name = area == null ? null : art.nameOf(frame, area);
            if (name == null) {
                return;
            }
            frames.add(name);
        }
        animations.add(new ListedAnimation(place.caption(), frames, (float) GdxFields.get(animation, "frameDuration")));
    }

    ArtListing finish() {
        regions.sort(Comparator.comparing(ListedRegion::texture));
        return new ArtListing(TextureCatalog.all(), regions, animations);
    }
}
