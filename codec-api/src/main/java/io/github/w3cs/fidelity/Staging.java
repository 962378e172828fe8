package io.github.w3cs.fidelity;

import io.github.w3cs.d3d.CompareFunc;
import io.github.w3cs.d3d.FillMode;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Instancing;
import io.github.w3cs.frame.State;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The part of the analysis that only the picture fidelity has: what may be left out, and how far positions may move. */
final class Staging {
    static final double MOST_PIXELS = 1 / 8.0;

    /** The most that one attribute of an animated vertex may change a pixel. It is mostly far less. */
    private static final double MOST_LEVELS = 8;

    /** The mean squared error of a picture of 45 dB. */
    private static final double PROMISED_SQUARE = 2.05;

    /** What it is estimated at is at most this, which is 48 dB, since an estimate may be out by half. */
    private static final double AIMED_SQUARE = 1;

    /** Edges cross pixels by chance. The promise holds up to so many standard deviations above their mean. */
    private static final double DEVIATIONS = 4;

    /** Geometry this close to the near or the far plane, in depth, may be meant to lie in it. */
    private static final double PLANE_MARGIN = 1e-5;

    /** Under a world matrix that is more uneven than this, an error too small to see could be large in depth. */
    private static final double MOST_UNEVEN = 16;

    private final Cameras cameras = new Cameras();
    private final Contacts contacts = new Contacts();
    private final Looks looks = new Looks();
    private final List<Sighting> sightings = new ArrayList<>();

    /** Where each draw stood that was sent although it is out of view, in this frame and the last. */
    private Set<Long> parked = new HashSet<>();

    private Set<Long> parkedBefore = new HashSet<>();

    // Whether shaders put surfaces, or decals, in places that are not known.
    private boolean unknownSurfaces;
    private boolean unknownDecals;

    /** The viewer's pixels for each of the frame's. */
    double scale = 1;

    /** How many times the promised error is allowed. */
    double looseness = 1;

    /** The {@linkplain Allowance#place place} of the draw that was last looked at. */
    long place;

    void startFrame() {
        sightings.clear();
        parkedBefore = parked;
        parked = new HashSet<>();
        unknownSurfaces = false;
        unknownDecals = false;
    }

    /**
     * Looks at a draw, and says whether it is to be sent.
     *
     * @param direct whether it goes straight to the picture
     */
    boolean look(Draw draw, Geometry geometry, Frame frame, boolean direct) {
        State state = draw.state();
        Projection projection =
                direct && geometry.hasPositions() && draw.primitiveCount() > 0 ? cameras.of(draw, frame, scale) : null;
        place = cameras.place(state, projection);
        if (projection == null) {
            geometry.fixed = true;
            geometry.only = null;
            geometry.views = Hashes.mix(geometry.views, geometry.lastDrawn);
            if (state.vertexShader() != null && (direct || Instancing.of(state) == Instancing.MESH)) {
                unknownSurfaces |= Contacts.writesDepth(state);
                unknownDecals |= Contacts.testsDepth(state) && isMarkedAsDecal(state);
            }
            return true;
        }
        Sighting sighting = new Sighting(draw, geometry, projection, Frustum.of(draw, projection, scale), place);
        if (sighting.footprint.isOutOfView()) {
            return isWorthKeeping(geometry);
        }
        sightings.add(sighting);
        Sighting only = geometry.only;
        geometry.only = geometry.views == 0 ? sighting : only != null && isSame(only, sighting) ? only : null;
        geometry.views = Hashes.mix(geometry.views, projection.hash());
        geometry.fixed |= geometry.animated && !isFree(sighting);
        return true;
    }

    /** What stands still out of view costs nothing once it is sent, and will not hold up the frame that it appears in. */
    private boolean isWorthKeeping(Geometry geometry) {
        long spot = Hashes.mix(place, geometry.vertices.crc32());
        boolean kept = !geometry.animated && (geometry.arrived == geometry.lastDrawn || parkedBefore.contains(spot));
        if (kept) {
            parked.add(spot);
        }
        return kept;
    }

    private static boolean isSame(Sighting one, Sighting other) {
        return one.projection.hash() == other.projection.hash()
                && one.draw.primitive() == other.draw.primitive()
                && one.draw.minVertex() == other.draw.minVertex()
                && Objects.equals(one.draw.indices(), other.draw.indices())
                && Frustum.of(one.draw, one.projection, 1).equals(Frustum.of(other.draw, other.projection, 1));
    }

    /** Whether a small move of a draw's vertices has no more than a small effect, leaving other draws aside. */
    private static boolean isFree(Sighting sighting) {
        State state = sighting.draw.state();
        // Flat art is placed on whole pixels, where the least move takes a whole row with it.
        boolean flat = !sighting.projection.isPerspective()
                && !(Contacts.testsDepth(state) && state.isOn(RenderState.LIGHTING));
        Stretch stretch = state.vertexShader() == null ? new Placement(state).stretch() : new Stretch(1, 1);
        return !flat
                && stretch.most() < MOST_UNEVEN * stretch.least()
                && state.get(RenderState.FILLMODE) == FillMode.SOLID.id()
                && (sighting.draw.primitive().corners() == Primitives.TRIANGLE || !isMarkedAsDecal(state))
                && !state.isOn(RenderState.CLIPPLANEENABLE)
                && (sighting.footprint.near <= 0
                        || (sighting.footprint.deepest > PLANE_MARGIN
                                && sighting.footprint.shallowest < 1 - PLANE_MARGIN));
    }

    private static boolean isMarkedAsDecal(State state) {
        return state.get(RenderState.ZFUNC) == CompareFunc.EQUAL.id()
                || state.getFloat(RenderState.DEPTHBIAS) != 0
                || state.getFloat(RenderState.SLOPESCALEDEPTHBIAS) != 0;
    }

    /** Once all draws have been looked at, shares out the error among the frame's animated vertices. */
    Spending spend(Frame frame, List<Geometry> animated, int number, int background) {
        double mostPixels = MOST_PIXELS * looseness;
        if (!animated.isEmpty()) {
            for (Sighting sighting : sightings) {
                sighting.geometry.fixed |= sighting.geometry.animated && mayTouchUnknown(sighting.draw);
            }
            contacts.fix(sightings, number, mostPixels);
            looks.survey(sightings, background);
        }
        for (Geometry geometry : animated) {
            geometry.exposure = geometry.isUnmoved() ? geometry.exposure : Exposure.NONE;
            geometry.pixelsPerUnit = geometry.isUnmoved() ? geometry.pixelsPerUnit : 0;
        }
        for (Sighting sighting : sightings) {
            Geometry geometry = sighting.geometry;
            if (geometry.animated && !geometry.isUnmoved()) {
                geometry.exposure = geometry.exposure.plus(looks.exposure(sighting));
                geometry.pixelsPerUnit =
                        geometry.fixed ? 0 : Math.max(geometry.pixelsPerUnit, sighting.pixelsPerUnit());
            }
        }
        double pixels = looseness * scale * scale * frame.width() * frame.height();
        double spread = DEVIATIONS * Math.sqrt(looks.starkest);
        double root = (Math.sqrt(spread * spread + 4 * PROMISED_SQUARE * pixels) - spread) / 2;
        return Spending.within(
                Math.min(AIMED_SQUARE * pixels, root * root), animated, mostPixels, MOST_LEVELS * Math.sqrt(looseness));
    }

    private boolean mayTouchUnknown(Draw draw) {
        State state = draw.state();
        boolean overlay =
                !Contacts.writesDepth(state) || state.isOn(RenderState.ALPHABLENDENABLE) || isMarkedAsDecal(state);
        return draw.primitive().corners() == Primitives.TRIANGLE
                && ((unknownDecals && Contacts.writesDepth(state))
                        || (unknownSurfaces && overlay && Contacts.testsDepth(state)));
    }
}
