(** Every definition and every final statement. Theorems.v proves each of the statements. *)
From Coq Require Export Arith Reals List Relations ClassicalEpsilon.
Export ListNotations.
Open Scope R_scope.

(** * Sequences and vectors *)

Notation decide := excluded_middle_informative.
Definition indicator (P : Prop) : R := if decide P then 1 else 0.
Definition eventually (P : nat -> Prop) := exists m, forall n, (m <= n)%nat -> P n.

(* [sum u n] adds the terms before the n-th. [Un_cv u l] is the library's "u tends to l". *)
Fixpoint sum (u : nat -> R) n := match n with O => 0 | S k => sum u k + u k end.
Definition summable u := exists l, Un_cv (sum u) l.
Definition bounded_above (u : nat -> R) := exists B, forall n, u n <= B.
Definition robbins_monro a :=
  (forall n, 0 <= a n) /\ ~ summable a /\ summable (fun n => a n ^ 2).

(* The product of 1 - a k over m <= k < n. *)
Fixpoint kept (a : nat -> R) m n :=
  match n with O => 1 | S k => if (m <=? k)%nat then kept a m k * (1 - a k) else 1 end.

(* A vector is a real function on a finite type. Its norm is the max norm. *)
Record finite := { member :> Type; members : list member; listed : forall i, In i members }.
Definition largest (l : list R) := fold_right Rmax (hd 0 l) l.
Definition norm {I : finite} (x : I -> R) := largest (map (fun i => Rabs (x i)) (members I)).
Definition distance {I : finite} (x y : I -> R) := norm (fun i => x i - y i).
Definition contraction {I : finite} gamma (F : (I -> R) -> I -> R) :=
  forall x y, distance (F x) (F y) <= gamma * distance x y.

(* Step sizes in [0, 1] forget the start exactly when their sum is infinite. *)
(* book: forgetting *)
Definition forgetting_statement := forall a, (forall n, 0 <= a n <= 1) ->
  (forall m n, (m <= n)%nat ->
     1 - (sum a n - sum a m) <= kept a m n <= exp (- (sum a n - sum a m))) /\
  (~ summable a <-> forall m, Un_cv (kept a m) 0) /\
  (summable a -> (forall n, a n < 1) -> forall m, exists l, 0 < l /\ Un_cv (kept a m) l).

(* A running average is a weighted mean of its start and its inputs. If the step sizes have
   an infinite sum, then its limsup is at most that of the inputs, and it shares their limit. *)
(* book: averaging *)
Definition averaging_statement := forall a x u, (forall n, 0 <= a n <= 1) ->
  (forall n, x (S n) <= (1 - a n) * x n + a n * u n) ->
  let exact := forall n, x (S n) = (1 - a n) * x n + a n * u n in
  let average x0 v n := kept a 0 n * x0 + sum (fun k => a k * kept a (S k) n * v k) n in
  (forall n, x n <= average (x O) u n /\ (exact -> x n = average (x O) u n) /\
             average 1 (fun _ => 1) n = 1 /\ forall k, 0 <= kept a k n) /\
  (~ summable a -> forall c c', c < c' ->
     eventually (fun n => u n <= c) -> eventually (fun n => x n <= c')) /\
  (~ summable a -> exact -> forall l, Un_cv u l -> Un_cv x l).

(** * Probability *)

(* A law is a finite list of weighted values. [draw l k] draws a from l, and then from k a. *)
Definition law A := list (R * A).
Definition mean {A} (l : law A) f := fold_right (fun o s => fst o * f (snd o) + s) 0 l.
Definition is_law {A} (l : law A) :=
  (forall o, In o l -> 0 <= fst o) /\ mean l (fun _ => 1) = 1.
Definition supports {A} (l : law A) a := exists p, 0 < p /\ In (p, a) l.
Definition certain {A} (a : A) : law A := [(1, a)].
Definition uniform {A} (l : list A) : law A := map (fun a => (/ INR (length l), a)) l.
Definition draw {A B} (l : law A) (k : A -> law B) : law B :=
  flat_map (fun o => map (fun o' => (fst o * fst o', snd o')) (k (snd o))) l.

(* A process gives the law of the next draw after each history, listed latest first.
   [past w n] is the history of the path w at time n. *)
Definition process E := list E -> law E.
Definition is_process {E} (next : process E) := forall h, is_law (next h).
Fixpoint past {E} (w : nat -> E) n := match n with O => [] | S k => w k :: past w k end.

(* The probability of meeting the set [stop] within n draws after the history h. *)
Fixpoint chance {E} (next : process E) (stop : list E -> Prop) n h :=
  if decide (stop h) then 1 else
  match n with O => 0 | S k => mean (next h) (fun e => chance next stop k (e :: h)) end.

(* The paths on which P fails can be caught by a set that is met with probability at most d. *)
Definition almost_surely {E} (next : process E) (P : (nat -> E) -> Prop) :=
  is_process next /\ forall d, 0 < d -> exists stop,
    (forall n, chance next stop n [] <= d) /\ forall w, ~ P w -> exists n, stop (past w n).

(** * Stochastic approximation *)

(* A weighted series of martingale differences converges almost surely on the event that
   its conditional variances have a finite sum. *)
(* book, in part: noise-series *)
Definition noise_series_statement :=
  forall E (I : finite) (next : process E) weight (xi : list E -> E -> I -> R),
  is_process next -> (forall h i, mean (next h) (fun e => xi h e i) = 0) ->
  let variance h := mean (next h) (fun e => norm (xi h e) ^ 2) in
  almost_surely next (fun w =>
    summable (fun n => weight (past w n) ^ 2 * variance (past w n)) ->
    forall i, summable (fun n => weight (past w n) * xi (past w n) (w n) i)).

(* Each coordinate moves by its own step size towards F x, plus noise, plus a bias. *)
Definition asynchronous {E} {I : finite} (next : process E) F
    (x alpha : list E -> I -> R) (beta : list E -> R) :=
  is_process next /\ exists noise bias K, forall h,
    (forall e i, x (e :: h) i =
       x h i + alpha h i * (F (x h) i - x h i + noise h e i + bias h i)) /\
    (forall i, 0 <= alpha h i /\ mean (next h) (fun e => noise h e i) = 0) /\
    mean (next h) (fun e => norm (noise h e) ^ 2) <= K * (1 + norm (x h) ^ 2) /\
    norm (bias h) <= beta h * (1 + norm (x h)).

(* If F shrinks large vectors, then the iterates are bounded, almost surely on the event
   that the bias vanishes and the squared step sizes have a finite sum. *)
(* book: asynchronous-stability *)
Definition asynchronous_stability_statement :=
  forall E (I : finite) (next : process E) F (x alpha : list E -> I -> R) beta gamma C,
  asynchronous next F x alpha beta -> 0 <= gamma < 1 ->
  (forall y, norm (F y) <= gamma * norm y + C) ->
  almost_surely next (fun w => Un_cv (fun n => beta (past w n)) 0 ->
    (forall i, summable (fun n => alpha (past w n) i ^ 2)) ->
    bounded_above (fun n => norm (x (past w n)))).

(* If F is a contraction, then the iterates tend to its fixed point, almost surely on the
   event that the bias vanishes and every coordinate has Robbins-Monro step sizes. *)
(* book: asynchronous-convergence *)
Definition asynchronous_convergence_statement :=
  forall E (I : finite) (next : process E) F (x alpha : list E -> I -> R) beta gamma,
  asynchronous next F x alpha beta -> 0 <= gamma < 1 -> contraction gamma F ->
  exists limit, F limit = limit /\
  almost_surely next (fun w => Un_cv (fun n => beta (past w n)) 0 ->
    (forall i, robbins_monro (fun n => alpha (past w n) i)) ->
    forall i, Un_cv (fun n => x (past w n) i) (limit i)).

(** * Markov decision processes *)

(* A pair is a state, its [source], with one of that state's actions. An outcome is a
   reward and a next state, which is [None] when the episode ends. *)
Record model := { State : finite; Pair : finite;
                  source : Pair -> State; outcomes : Pair -> law (R * option State) }.
Definition outcome M := (R * option (State M))%type.
Definition is_mdp M :=
  (forall s, exists i, source M i = s) /\ forall i, is_law (outcomes M i).
Definition actions M s :=
  filter (fun i => if decide (source M i = s) then true else false) (members (Pair M)).
Definition value M (Q : Pair M -> R) s := largest (map Q (actions M s)).
Definition onward {M} V (o : outcome M) := match snd o with Some s => V s | None => 0 end.
Definition target M gamma Q (o : outcome M) := fst o + gamma * onward (value M Q) o.
Definition bellman M gamma Q i := mean (outcomes M i) (target M gamma Q).

(* A policy draws an action of the state s, by a law that may depend on the history h. *)
Definition is_policy M {H} (pi : H -> State M -> law (Pair M)) :=
  forall h s, is_law (pi h s) /\ forall i, supports (pi h s) i -> source M i = s.
Definition greedy M {H} (Q : H -> Pair M -> R) (pi : H -> State M -> law (Pair M)) :=
  is_policy M pi /\ forall h s i, supports (pi h s) i -> Q h i = value M (Q h) s.

(* The expected discounted sum of n rewards, from playing i after h and then following pi. *)
Fixpoint earned M gamma pi n (h : list (Pair M * outcome M)) i :=
  match n with O => 0 | S k => mean (outcomes M i) (fun o => let h' := (i, o) :: h in
    fst o + gamma * onward (fun s => mean (pi h' s) (earned M gamma pi k h')) o) end.

(* The Bellman operator is a contraction in the max norm. *)
(* book: bellman-contraction *)
Definition bellman_contraction_statement := forall M gamma,
  is_mdp M -> 0 <= gamma < 1 -> contraction gamma (bellman M gamma).

(* It has exactly one fixed point, whose distance from any Q the residual of Q bounds. *)
(* book: bellman-fixed-point *)
Definition bellman_fixed_point_statement := forall M gamma, is_mdp M -> 0 <= gamma < 1 ->
  exists Qstar, (forall Q, bellman M gamma Q = Q <-> Q = Qstar) /\
    (forall Q, distance Q Qstar <= distance (bellman M gamma Q) Q / (1 - gamma)) /\
    norm Qstar <= norm (fun i => mean (outcomes M i) fst) / (1 - gamma).

(* From any pair or state, every policy has an expected return, at most that given by the
   fixed point. Greedy policies exist, and they attain it. *)
(* book: optimality *)
Definition optimality_statement := forall M gamma Qstar,
  is_mdp M -> 0 <= gamma < 1 -> bellman M gamma Qstar = Qstar ->
  (exists pi, greedy M (fun _ : list (Pair M * outcome M) => Qstar) pi) /\
  forall pi, is_policy M pi ->
    let at_most u best := exists l, Un_cv u l /\ l <= best /\
                                    (greedy M (fun _ => Qstar) pi -> l = best) in
    (forall i, at_most (fun n => earned M gamma pi n [] i) (Qstar i)) /\
    (forall s, at_most (fun n => mean (pi [] s) (earned M gamma pi n [])) (value M Qstar s)).

(** * Q-learning *)

(* In each update a learner draws a pair and a step size, by any law that depends on the
   earlier updates. Then the model draws an outcome of that pair. *)
Record update M := { played : Pair M; step : R; seen : outcome M }.
Arguments played {M}. Arguments step {M}. Arguments seen {M}.
Definition is_learner M (learner : list (update M) -> law (Pair M * R)) :=
  exists top, forall h, is_law (learner h) /\
    forall c, supports (learner h) c -> 0 <= snd c <= top.
Definition play M learner : process (update M) := fun h =>
  draw (learner h) (fun c => draw (outcomes M (fst c)) (fun o =>
    certain {| played := fst c; step := snd c; seen := o |})).

(* The Q-function after the history h, and the good event G. *)
Definition step_at {M} (e : update M) i := indicator (played e = i) * step e.
Fixpoint learned M gamma Q0 (h : list (update M)) : Pair M -> R :=
  match h with [] => Q0 | e :: earlier => let Q := learned M gamma Q0 earlier in
    fun i => Q i + step_at e i * (target M gamma Q (seen e) - Q i) end.
Definition good_event {M} (w : nat -> update M) :=
  forall i, robbins_monro (fun n => step_at (w n) i).
Definition learns M gamma Q0 w i q := Un_cv (fun n => learned M gamma Q0 (past w n) i) q.

(* For every learner, Q-learning tends to the fixed point almost surely on the good event. *)
(* book: q-learning-convergence *)
Definition q_learning_convergence_statement := forall M gamma Qstar Q0 learner,
  is_mdp M -> 0 <= gamma < 1 -> bellman M gamma Qstar = Qstar -> is_learner M learner ->
  almost_surely (play M learner) (fun w =>
    good_event w -> forall i, learns M gamma Q0 w i (Qstar i)).

(* The learner stands where the last outcome led, or restarts by the law [start]. It acts
   uniformly with probability eps, and by [ties] otherwise. The n-th visit has the step a n. *)
Definition after {M} start (o : outcome M) :=
  match snd o with Some s => certain s | None => start end.
Definition position {M} start (h : list (update M)) :=
  match h with [] => start | e :: _ => after start (seen e) end.
Fixpoint visits {M} (h : list (update M)) i := match h with [] => O | e :: earlier =>
  if decide (played e = i) then S (visits earlier i) else visits earlier i end.
Definition epsilon_greedy M start eps ties (a : nat -> R) h :=
  draw (position start h) (fun s =>
  draw [(eps, uniform (actions M s)); (1 - eps, ties h s)] (fun rule =>
  draw rule (fun i => certain (i, a (S (visits h i)))))).

(* Routes follow transitions and restarts. *)
Definition route M start := clos_refl_trans (State M) (fun s s' => exists i o,
  source M i = s /\ supports (outcomes M i) o /\ supports (after start o) s').
Definition reachable M start s := exists s0, supports start s0 /\ route M start s0 s.
Definition strongly_connected M start :=
  forall s s', reachable M start s -> reachable M start s' -> route M start s s'.

(* On a strongly connected model with restarts, epsilon-greedy Q-learning with any tie rule
   and Robbins-Monro step sizes by visits almost surely learns every reachable pair. *)
(* book, in part: exploration visit-count-steps *)
Definition epsilon_greedy_convergence_statement := forall M gamma Qstar Q0 start eps ties a,
  is_mdp M -> 0 <= gamma < 1 -> bellman M gamma Qstar = Qstar ->
  is_law start -> strongly_connected M start -> 0 < eps <= 1 ->
  greedy M (learned M gamma Q0) ties -> robbins_monro (fun n => a (S n)) ->
  almost_surely (play M (epsilon_greedy M start eps ties a)) (fun w =>
    forall i, reachable M start (source M i) ->
      robbins_monro (fun n => step_at (w n) i) /\ learns M gamma Q0 w i (Qstar i)).

(** * No discount *)

(* [moved M mu] is the transition matrix of the deterministic stationary policy mu. For some
   such policy the probability of lasting n moves tends to 0; under each, every invariant
   law has a negative mean reward. *)
Definition stationary M mu := forall s, source M (mu s) = s.
Definition moved M mu V (s : State M) := mean (outcomes M (mu s)) (onward V).
Definition proper M mu :=
  forall s, Un_cv (fun n => Nat.iter n (moved M mu) (fun _ => 1) s) 0.
Definition invariant M mu p := is_law p /\ forall s',
  mean p (moved M mu (fun s => indicator (s = s'))) = mean p (fun s => indicator (s = s')).
Definition shortest_path M :=
  is_mdp M /\ (exists mu, stationary M mu /\ proper M mu) /\
  forall mu p, stationary M mu -> invariant M mu p ->
    mean p (fun s => mean (outcomes M (mu s)) fst) < 0.

(* In a shortest-path model the undiscounted Bellman operator has exactly one fixed point,
   and for every learner Q-learning tends to it almost surely on the good event. *)
(* book, in part: episodic-convergence *)
Definition episodic_convergence_statement := forall M, shortest_path M ->
  exists Qstar, (forall Q, bellman M 1 Q = Q <-> Q = Qstar) /\
  forall Q0 learner, is_learner M learner -> almost_surely (play M learner) (fun w =>
    good_event w -> forall i, learns M 1 Q0 w i (Qstar i)).

(** * Guards *)

(* What never happens is not almost sure, in any process. *)
Definition guard_consistent_statement :=
  forall E (next : process E), ~ almost_surely next (fun _ => False).

(* The book's machine, and its learner from Q = 0 with eps = 0.3. *)
Inductive condition := good | worn.
Inductive move := good_run | good_idle | worn_run | worn_repair.
Definition machine := {|
  State := Build_finite condition [good; worn] ltac:(intros []; simpl; auto);
  Pair := Build_finite move [good_run; good_idle; worn_run; worn_repair]
            ltac:(intros []; simpl; auto);
  source i := match i with good_run | good_idle => good | _ => worn end;
  outcomes i := match i with
    | good_run => [(1/2, (3, Some good)); (1/2, (3, Some worn))]
    | good_idle => certain (1, Some good)
    | worn_run => [(3/4, (2, Some worn)); (1/4, (-2, None))]
    | worn_repair => certain (-1, Some good) end |}.
Definition solution i :=
  match i with good_run => 65 | good_idle => 59 | worn_run => 34 | worn_repair => 45 end / 7.
Definition solves w := forall i, learns machine (4/5) (fun _ => 0) w i (solution i).
Definition on_machine a P :=
  let tie_rule := greedy machine (learned machine (4/5) (fun _ => 0)) in
  (exists ties, tie_rule ties) /\ forall ties, tie_rule ties ->
    let learner := epsilon_greedy machine (certain good) (3/10) ties a in
    is_learner machine learner /\ almost_surely (play machine learner) P.

(* With the step sizes 10/(9+n) the machine meets every hypothesis, and is learnt. *)
Definition guard_machine_statement := let a n := 10 / (9 + INR n) in
  is_mdp machine /\ bellman machine (4/5) solution = solution /\
  strongly_connected machine (certain good) /\ robbins_monro (fun n => a (S n)) /\
  on_machine a (fun w => good_event w /\ solves w).

(* With the summable step sizes 1/4^n it is almost surely not learnt. *)
Definition guard_summable_statement := on_machine (fun n => (1/4) ^ n) (fun w => ~ solves w).

(* One state, where one may stay for the reward r or go: a shortest-path model iff r < 0. *)
Definition guard_shortest_path_statement := forall r, r < 0 <-> shortest_path {|
  State := Build_finite unit [tt] ltac:(intros []; simpl; auto);
  Pair := Build_finite bool [true; false] ltac:(intros []; simpl; auto);
  source _ := tt; outcomes stay := certain (if stay then (r, Some tt) else (0, None)) |}.
