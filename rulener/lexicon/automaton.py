"""The Aho-Corasick automaton, in flat arrays that are used just as they are stored.

`states` is a hash table keyed by a state's PARENT and the CODE that leads to it (with
its depth in the high bits), and a state's
number is its slot. So a step costs one look-up in any alphabet. State 0 is the root. FAILURE is the
state of the longest proper suffix, and OUTPUT the first key that ends here, or -1. In `keys`,
NEXT_KEY leads on to equal keys, and then to the shorter ones that end at the same place.
`sieve` has a bit set by the hash of each edge, and spares most look-ups that would find none.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.rulener.lexicon import constants as c
from cython.cimports.rulener.lexicon.automaton import child_of, child_slot, edge_hash


@cython.cclass
class Automaton:
    def __init__(self, arrays: dict) -> None:
        self.arrays, self.states, self.keys = arrays, arrays["states"], arrays["keys"]
        self.sieve = arrays["sieve"]

    @staticmethod
    def stored(arrays: dict) -> Any:
        """Raises ValueError for arrays that would lead a search astray."""
        automaton: Automaton = Automaton(
            {name: arrays[name] for name in ("states", "keys", "sieve")}
        )
        slots, keys = len(automaton.states), len(automaton.keys)
        sound: cython.bint = automaton.states.shape[1] == 4 and automaton.keys.shape[1] == 2
        sound &= len(automaton.sieve).bit_count() == 1
        has_room: cython.bint = False
        for slot in range(slots if sound else 0):
            sound &= 0 <= automaton.states[slot, c.FAILURE] < slots
            sound &= -1 <= automaton.states[slot, c.OUTPUT] < keys
            has_room |= not automaton.states[slot, c.CODE]
        for key in range(keys if sound else 0):
            sound &= -1 <= automaton.keys[key, c.NEXT_KEY] < keys
            sound &= automaton.keys[key, c.LENGTH] >= 0
        sound = sound and has_room and automaton.states[0, c.CODE] == c.CODE_BITS
        if not sound or leads_in_a_circle(automaton):
            raise ValueError("the automaton points outside itself, or in a circle")
        return automaton

    @cython.cfunc
    @cython.nogil
    def outputs(
        self,
        codes: cython.pointer[cython.const[uint32_t]],
        opens: cython.pointer[cython.const[cython.uchar]],
        size: cython.int,
        ends: cython.p_int,
        keys: cython.p_int,
    ) -> cython.int:
        """Write each place where keys end, with the first of them. Returns how many there are.

        Unless `opens` is null, keys that start elsewhere than it marks may be missed.
        """
        state: cython.int = 0
        count: cython.int = 0
        at: cython.int = 0
        latest: cython.int = 0
        while at < size:
            latest = at if opens == cython.NULL or opens[at] else latest
            child = child_of(self, state, codes[at])
            if child:
                state, at = child, at + 1
                ends[count], keys[count] = at, self.states[state, c.OUTPUT]
                count += keys[count] >= 0
            elif at - latest < self.states[state, c.CODE] >> c.DEPTH_SHIFT:
                state = self.states[state, c.FAILURE]
            else:
                # No key can start within what failed, so the rest of this word is skipped.
                state, at = 0, at + 1
                while opens != cython.NULL and at < size and not opens[at]:
                    at += 1
        return count

    @cython.cfunc
    @cython.nogil
    def lookup(self, codes: cython.pointer[cython.const[uint32_t]], size: cython.int) -> cython.int:
        """The key that is just these codes, or -1."""
        state: cython.int = 0
        for at in range(size):
            state = child_of(self, state, codes[at])
            if not state:
                return -1
        key = self.states[state, c.OUTPUT]
        return key if key >= 0 and self.keys[key, c.LENGTH] == size else -1

    def find(self, codes: cython.const[uint32_t][::1]) -> list[tuple[int, int, int]]:
        """The start, end and key of every match."""
        ends: cython.int[::1] = np.empty(len(codes) + 1, np.int32)
        keys: cython.int[::1] = np.empty(len(codes) + 1, np.int32)
        found = []
        if len(codes):
            places = self.outputs(
                cython.address(codes[0]),
                cython.NULL,
                len(codes),
                cython.address(ends[0]),
                cython.address(keys[0]),
            )
            for place in range(places):
                key: cython.int = keys[place]
                while key >= 0:
                    found.append((ends[place] - self.keys[key, c.LENGTH], ends[place], key))
                    key = self.keys[key, c.NEXT_KEY]
        return found


@cython.cfunc
def leads_in_a_circle(automaton: Automaton) -> cython.bint:
    """A failure leads nearer to the root, and a key to a shorter one or to an earlier equal."""
    states: cython.const[cython.int][:, ::1] = automaton.states
    keys: cython.const[cython.int][:, ::1] = automaton.keys
    circle: cython.bint = states[0, c.FAILURE] != 0
    for slot in range(states.shape[0]):
        depth: cython.int = states[slot, c.CODE] >> c.DEPTH_SHIFT
        state: cython.int = states[slot, c.FAILURE]
        steps: cython.int = 0
        # Only the deepest states, whose depth is cut off, take more than one step.
        while state and not circle and states[state, c.CODE] >> c.DEPTH_SHIFT >= depth:
            state, steps = states[state, c.FAILURE], steps + 1
            circle = steps > states.shape[0]
    for key in range(keys.shape[0]):
        after: cython.int = keys[key, c.NEXT_KEY]
        circle |= after >= 0 and keys[after, c.LENGTH] > keys[key, c.LENGTH] - (after >= key)
    return circle


def build_automaton(codes: Any, starts: Any, lengths: Any) -> Automaton:
    """Key i is `lengths[i]` codes from `starts[i]`. Keys may repeat; an empty one never matches."""
    starts, lengths = np.asarray(starts, np.int32), np.asarray(lengths, np.int32)
    if len(starts) != len(lengths) or (starts < 0).any() or (starts + lengths > len(codes)).any():
        raise ValueError("a key lies outside the codes")
    # The first pass only counts the states, so that the table is no larger than it need be.
    states = _build(codes, starts, lengths, int(lengths.sum() * 1.1) + 8)[1]
    return _build(codes, starts, lengths, states * (3 if states < 500_000 else 2) + 8)[0]


def _build(
    codes: cython.const[uint32_t][::1],
    starts: cython.const[cython.int][::1],
    lengths: Any,
    slots: cython.int,
) -> tuple[Automaton, int]:
    """All keys grow by one code a round, so every failure link leads to a finished state."""
    table = np.zeros((slots, 4), np.int32)
    table[0], table[:, c.OUTPUT] = (-1, c.CODE_BITS, 0, 0), -1
    links = np.stack([lengths, np.full(len(lengths), -1, np.int32)], axis=1)
    sieve: uint32_t[::1] = np.zeros(1 << max(int(slots).bit_length() - 4, 0), np.uint32)
    automaton: Automaton = Automaton({"states": table, "keys": links, "sieve": sieve.base})
    states: cython.int[:, ::1] = table
    keys: cython.int[:, ::1] = links
    reached: cython.int[::1] = np.zeros(len(lengths), np.int32)
    growing: cython.int[::1] = (lengths > 0).nonzero()[0].astype(np.int32)
    left: cython.int = len(growing)
    depth: cython.int = 0
    count: cython.int = 1
    while left:
        kept: cython.int = 0
        for at in range(left):
            key = growing[at]
            parent, code = reached[key], codes[starts[key] + depth]
            state = child_slot(automaton, parent, code)
            if not states[state, c.CODE]:
                failure: cython.int = 0
                suffix: cython.int = parent
                while suffix and not failure:
                    suffix = states[suffix, c.FAILURE]
                    failure = child_of(automaton, suffix, code)
                states[state, c.PARENT], states[state, c.CODE] = parent, code
                states[state, c.CODE] |= min(depth + 1, 1023) << c.DEPTH_SHIFT
                states[state, c.FAILURE], states[state, c.OUTPUT] = (
                    failure,
                    states[failure, c.OUTPUT],
                )
                bit: uint32_t = edge_hash(parent, code) >> 16 & 32 * sieve.shape[0] - 1
                sieve[bit >> 5] |= cython.cast(uint32_t, 1) << (bit & 31)
                count += 1
            reached[key] = state
            if keys[key, c.LENGTH] == depth + 1:
                keys[key, c.NEXT_KEY], states[state, c.OUTPUT] = states[state, c.OUTPUT], key
            else:
                growing[kept] = key
                kept += 1
        left, depth = kept, depth + 1
    return automaton, count
