(** Maxima, the max norm and Banach's fixed-point theorem. *)
From QProof Require Export Sequences.

Lemma largest_ge l x : In x l -> x <= largest l.
Proof.
  unfold largest. generalize (hd 0 l). intro d.
  induction l as [|y l IH]; simpl; [tauto|]. intros [->|H]; [|specialize (IH H)]; cases.
Qed.

Lemma largest_in l : l <> [] -> In (largest l) l.
Proof.
  assert (H : forall d, fold_right Rmax d l = d \/ In (fold_right Rmax d l) l).
  { intro d. induction l; simpl; [auto|]. apply Rmax_case; tauto. }
  intro. unfold largest. destruct (H (hd 0 l)) as [->|]; [|assumption]. destruct l; simpl; tauto.
Qed.

Lemma list_bounded {A} (l : list A) (f : A -> R) :
  exists B, 0 <= B /\ forall a, In a l -> f a <= B.
Proof.
  exists (largest (0 :: map f l)). split; intros; apply largest_ge; simpl; auto using in_map.
Qed.

Section Norm.
Context {I : finite}.
Implicit Types x y : I -> R.

Lemma norm_ge x i : - norm x <= x i <= norm x.
Proof. apply abs_le, largest_ge, (in_map (fun i => Rabs (x i))), listed. Qed.

Lemma norm_attained x : norm x = 0 \/ exists i, norm x = Rabs (x i).
Proof.
  unfold norm. destruct (members I) as [|j l]; [auto|right].
  assert (H := largest_in (map (fun i => Rabs (x i)) (j :: l)) ltac:(discriminate)).
  apply in_map_iff in H as (i & E & _). eauto.
Qed.

Lemma norm_nonneg x : 0 <= norm x.
Proof. destruct (norm_attained x) as [->|[i ->]]; cases. Qed.

Lemma norm_le x B : 0 <= B -> (forall i, - B <= x i <= B) -> norm x <= B.
Proof. intros ? H. destruct (norm_attained x) as [->|[i ->]]; [|apply abs_le]; auto. Qed.

Lemma distance_ge x y i : - distance x y <= x i - y i <= distance x y.
Proof. apply (norm_ge (fun i => x i - y i)). Qed.

Lemma distance_nonneg x y : 0 <= distance x y.
Proof. apply norm_nonneg. Qed.

Lemma distance_zero x y : distance x y <= 0 -> x = y.
Proof. intro. extensionality i. pose proof (distance_ge x y i). lra. Qed.

Lemma distance_to_origin x : distance (fun _ => 0) x = norm x.
Proof. unfold distance, norm. f_equal. apply map_ext. intro. cases. Qed.

(* Finitely many sequences, each with its own bound, share one. *)
Lemma common_bound (P : I -> R -> Prop) : (forall i B B', B <= B' -> P i B -> P i B') ->
  (forall i, exists B, P i B) -> exists B, 0 <= B /\ forall i, P i B.
Proof.
  intros Hmono H. apply choice in H as [B HB]. exists (norm B). split; [apply norm_nonneg|].
  intro i. apply (Hmono i (B i)); [apply norm_ge|apply HB].
Qed.

Lemma cv_distance (x : nat -> I -> R) y :
  (forall i, Un_cv (fun n => x n i) (y i)) -> Un_cv (fun n => distance (x n) y) 0.
Proof.
  intro H. apply near_cv. intros d Hd. late (eventually_all (fun i => cv_near d (H i) Hd)).
  intros n Hn. pose proof (distance_nonneg (x n) y). split; [lra|].
  apply norm_le; [lra|]. intro i. specialize (Hn i). lra.
Qed.

Section Banach.
Context {F : (I -> R) -> I -> R} {gamma : R} (Hgamma : 0 <= gamma < 1) (HF : contraction gamma F).

Lemma contraction_at x y i : - (gamma * distance x y) <= F x i - F y i <= gamma * distance x y.
Proof. pose proof (distance_ge (F x) (F y) i). specialize (HF x y). lra. Qed.

Lemma contraction_growth x : norm (F x) <= gamma * norm x + norm (F (fun _ => 0)).
Proof.
  apply norm_le.
  - pose proof (norm_nonneg x). pose proof (norm_nonneg (F (fun _ => 0))). nra.
  - intro i. pose proof (contraction_at (fun _ => 0) x i) as H. rewrite distance_to_origin in H.
    pose proof (norm_ge (F (fun _ => 0)) i). lra.
Qed.

Theorem banach_fixed_point : exists x, F x = x.
Proof.
  set (x n := Nat.iter n F (fun _ => 0)).
  assert (Hstep : forall n, distance (x (S n)) (x n) <= gamma ^ n * distance (x 1%nat) (x O)).
  { induction n; [simpl; lra|]. eapply Rle_trans; [apply (HF (x (S n)) (x n))|].
    change (gamma ^ S n) with (gamma * gamma ^ n). nra. }
  destruct (choice (fun i => Un_cv (fun n => x n i))) as [y Hy].
  { intro i. apply (geometric_cv _ gamma (distance (x 1%nat) (x O)) Hgamma). intro n.
    eapply Rle_trans; [apply abs_le, distance_ge|apply Hstep]. }
  exists y. extensionality i. apply (UL_sequence (fun n => x (S n) i)).
  - apply (cv_squeeze _ _ _ (cv_distance x y Hy)). intro n. apply abs_le.
    pose proof (contraction_at (x n) y i). pose proof (distance_nonneg (x n) y). simpl. nra.
  - apply near_cv. intros d Hd. exact (eventually_next (cv_near d (Hy i) Hd)).
Qed.

Lemma residual_bound x y : F y = y -> distance x y <= distance (F x) x / (1 - gamma).
Proof.
  intro Hy. assert (distance x y <= distance (F x) x + gamma * distance x y).
  { apply norm_le.
    - pose proof (distance_nonneg x y). pose proof (distance_nonneg (F x) x). nra.
    - intro i. pose proof (contraction_at x y i) as H. rewrite Hy in H.
      pose proof (distance_ge (F x) x i). lra. }
  apply Rmult_le_reg_r with (1 - gamma); [lra|]. field_simplify; lra.
Qed.

Lemma fixed_point_unique x y : F x = x -> F y = y -> x = y.
Proof.
  intros Hx Hy. apply distance_zero. specialize (HF x y). rewrite Hx, Hy in HF. nra.
Qed.

End Banach.
End Norm.
